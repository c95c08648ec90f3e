function price(item) {
  return item.cents;
}

function total(items) {
  let sum = 0;
  for (let i = 0; i < items.length; i++) {
    sum = sum + price(items[i]);
  }
  return sum;
}

const basket = [{ cents: 250 }, { cents: 1999 }];
%PrepareFunctionForOptimization(price);
%PrepareFunctionForOptimization(total);
total(basket);
total(basket);
%OptimizeFunctionOnNextCall(total);
total(basket);
