const FAULTS_SHOWN = 5;

/** Counts the functions that pass one check. */
export class Tally {
  readonly #claim: string;
  readonly #faults: string[] = [];
  #total = 0;

  constructor(claim: string) {
    this.#claim = claim;
  }

  /** `check` gives the fault, or nothing if there is none. To throw is a fault too. */
  judge(subject: string, check: () => string | undefined): boolean {
    let fault: string | undefined;
    try {
      fault = check();
    } catch (thrown) {
      fault = String(thrown);
    }
    this.#total += 1;
    if (fault !== undefined) this.#faults.push(`${subject}: ${fault}`);
    return fault === undefined;
  }

  /** Prints the figure and the first faults, and returns the percentage that passed. */
  report(): number {
    const passed = this.#total - this.#faults.length;
    const share = this.#total === 0 ? 0 : (100 * passed) / this.#total;
    console.log(`${this.#claim}: ${passed} of ${this.#total} (${share.toFixed(2)}%)`);
    for (const fault of this.#faults.slice(0, FAULTS_SHOWN))
      console.log(fault.replace(/^/gm, "    "));
    return share;
  }
}
