function counter(start) {
  const first = start + 1;
  let count = first;
  return () => count++;
}
