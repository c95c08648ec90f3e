function twice(f, x, c) {
  return f(x, x, c ? 1 : 2);
}
