function distance(a, b) {
  let d;
  if (a < b) d = b - a;
  else d = a - b;
  return d;
}
