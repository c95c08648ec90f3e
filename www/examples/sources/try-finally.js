function guarded(work, unlock) {
  try {
    return work();
  } finally {
    unlock();
  }
}
