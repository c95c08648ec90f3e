/** Promises and `await`, with the host's own timing. */

export interface Deferred {
  promise: Promise<unknown>;
  resolve(value: unknown): void;
  reject(reason: unknown): void;
}

export function deferred(): Deferred {
  let resolve!: Deferred["resolve"];
  let reject!: Deferred["reject"];
  const promise = new Promise((fulfil, fail) => {
    resolve = fulfil;
    reject = fail;
  });
  return { promise, resolve, reject };
}

/** Like `await`, it throws at once if the value cannot be made a promise. */
export function whenSettled(value: unknown, next: (outcome: unknown, ok: boolean) => void): void {
  let isWaiting = false;
  let failure: { reason: unknown } | undefined;
  const wait = async () => {
    let outcome: unknown;
    let ok = true;
    try {
      outcome = await value;
    } catch (reason) {
      outcome = reason;
      ok = false;
    }
    if (!isWaiting) failure = { reason: outcome };
    else {
      try {
        next(outcome, ok);
      } catch {
        // Only the end of the run is thrown this far.
      }
    }
  };
  wait();
  isWaiting = true;
  if (failure) throw failure.reason;
}
