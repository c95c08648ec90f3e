function counter() {
  let count = 0;
  return function bump(step) {
    count += step;
    count *= 2;
    return count;
  };
}
