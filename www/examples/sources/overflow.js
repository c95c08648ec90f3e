function compound(balance, years) {
  for (let i = 0; i < years; i++) {
    balance = balance + balance;
  }
  return balance;
}
