function visit(items, f) {
  for (const item of items) f(item);
}
