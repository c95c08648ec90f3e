function* countdown(n) {
  let left = n;
  while (left > 0) yield left--;
}
