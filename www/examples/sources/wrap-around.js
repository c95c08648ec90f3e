function edges(line, size) {
  let previous = size - 1;
  for (let i = 0; i < size; i++) {
    line(previous, i);
    previous = i;
  }
}
