function define() {
  return class Counter {
    #count = 0;
    next() {
      return ++this.#count;
    }
  };
}
