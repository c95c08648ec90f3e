function area() {
  return side * side;
}
let side = 3;
