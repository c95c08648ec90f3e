function sum(a, n) {
  let s = 0;
  for (let i = 0; i < n; i++) {
    s += a[i] * 2;
  }
  return s;
}
