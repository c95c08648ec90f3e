function stride(a, size) {
  for (let i = 0; i < size; i += 2) {
    a[3 * i + 1] = size - 1;
  }
}
