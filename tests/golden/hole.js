// $ borescope diff hole.js --v8 11.3 --against 13.6 --function bump --aligned
// $ borescope diff hole.js --v8 11.3
function outer() {
  let count = 0;
  return function bump(step) {
    count += step;
    count *= 2;
    return count;
  };
}
