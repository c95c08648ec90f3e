function powers(a, size) {
  let p = 1;
  for (let i = 0; i < size; i++) {
    a[i] = p;
    p *= 3;
  }
}
