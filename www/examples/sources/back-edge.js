function repeat(f, n) {
  const step = n / 10;
  let t = 0;
  while (t < n) {
    t += step;
    f(t);
  }
}
