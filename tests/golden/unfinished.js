// $ borescope compile unfinished.js --v8 13.6
// $ borescope compile unfinished.js --v8 13.6 --format json
// $ borescope link unfinished.js --v8 13.6
function half(x) {
  return x / ;
}
