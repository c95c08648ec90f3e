function triangle(a, size) {
  let t = 0;
  for (let i = 0; i < size; i++) {
    a[i] = t;
    t += i;
  }
}
