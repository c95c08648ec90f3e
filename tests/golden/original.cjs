// $ borescope diff original.cjs original.cjs --v8 13.6
function same(value) {
  return value + 1;
}
function scaled(x) {
  return x * 2;
}
