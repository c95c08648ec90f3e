function stripes(a, size) {
  let side = 0;
  for (let i = 0; i < size; i++) {
    a[i] = side;
    side = 1 - side;
  }
}
