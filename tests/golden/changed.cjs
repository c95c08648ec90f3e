// $ borescope diff changed.cjs original.cjs --v8 13.6
// $ borescope diff changed.cjs original.cjs --v8 13.6 --format json
function same(x) {
  return x + 1;
}
function scaled(x) {
  return x * 3;
}
function added() {}
