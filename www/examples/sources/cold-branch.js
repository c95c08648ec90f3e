function withdraw(balance, amount) {
  const rest = balance - amount;
  if (rest < 0) return rest * 2;
  return rest;
}
