function price(count, rate, member) {
  const cost = (count + 1) * rate;
  if (member) return cost - 5;
  return cost;
}
