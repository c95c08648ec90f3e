function indexed(items) {
  let sum = 0;
  for (let i = 0; i < items.length; i++) sum += items[i];
  return sum;
}

function iterated(items) {
  let sum = 0;
  for (const item of items) sum += item;
  return sum;
}
