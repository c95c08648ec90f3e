// $ borescope list sum.js --v8 13.6
// $ borescope compile sum.js --v8 13.6 --function sum
// $ borescope compile sum.js --v8 13.6 --function sum --no-optimize
// $ borescope optimize sum.js --v8 13.6 --function sum --mode best
// $ borescope liveness sum.js --v8 13.6 --function sum
// $ borescope graph sum.js --v8 13.6 --function sum
// $ borescope loops sum.js --v8 13.6 --function sum --arg a0=10
// $ borescope loops sum.js --v8 13.6 --function sum --arg a0=10 --format json
function sum(n) {
  let total = 0;
  for (let i = 0; i < n; i++) total += i;
  return total;
}
