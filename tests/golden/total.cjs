// $ borescope run total.cjs --v8 13.6 --call 'total([1, 2, 3])'
// $ borescope run total.cjs --v8 13.6 --format json
// $ borescope loops total.cjs --v8 13.6 --function total --run
function total(items) {
  let sum = 0;
  for (let i = 0; i < items.length; i++) sum += items[i];
  return sum;
}
console.log(total([20, 22]));
