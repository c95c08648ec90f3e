function grid(w, h, plot) {
  for (let y = 0; y < h; y++) {
    for (let x = 0; x < w; x++) plot(x, y);
  }
}
