function bump(x, e) {
  x += e;
  return x;
}
