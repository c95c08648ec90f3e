function scale(x, f) {
  const doubled = x * 2;
  const result = doubled + 1;
  f();
  return result;
}
