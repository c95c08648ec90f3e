// $ borescope compile add.ts --v8 13.6 --function add --format json
function add(a: number, b: number): number {
  return a + b;
}
