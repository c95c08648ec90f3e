function price(item) {
  return item.cents * item.count;
}

function total(items, coupon) {
  let sum = 0;
  for (let i = 0; i < items.length; i++) {
    sum += price(items[i]);
  }
  if (coupon) sum -= coupon;
  return sum;
}

const usual = [{ cents: 250, count: 2 }, { cents: 99, count: 1 }];
const dear = { cents: 2000000000, count: 1 };

function warmUp() {
  Array.from({ length: 50000 }, total.bind(null, usual, 0));
}

if (require.main === module) {
  warmUp();
  total(usual, 50);
  warmUp();
  total([dear, dear], 0);
  warmUp();
  total([{ count: 1, cents: 5 }], 0);
}
