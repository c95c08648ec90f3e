/** Reads the engine's packed rows by column name. The columns are in src/wasm/layout/arrays.rs. */
export class Table<Column extends string> {
  readonly length: number;
  readonly #cells: Int32Array;
  readonly #columns: readonly Column[];

  constructor(cells: Int32Array, columns: readonly Column[]) {
    this.#cells = cells;
    this.#columns = columns;
    this.length = cells.length / columns.length;
  }

  get(row: number, column: Column): number {
    return this.#cells[row * this.#columns.length + this.#columns.indexOf(column)] ?? 0;
  }

  /** For a column of counts: where each row's run starts, and then where the last one ends. */
  runningTotals(column: Column): Int32Array {
    const totals = new Int32Array(this.length + 1);
    for (let row = 0; row < this.length; row++) {
      totals[row + 1] = (totals[row] ?? 0) + this.get(row, column);
    }
    return totals;
  }
}

/** Wraps each of the engine's answers once, for as long as the answer is kept. */
export function once<Data extends object, Wrapped>(wrap: (data: Data) => Wrapped) {
  const made = new WeakMap<Data, Wrapped>();
  return (data: Data): Wrapped => {
    const wrapped = made.get(data) ?? wrap(data);
    made.set(data, wrapped);
    return wrapped;
  };
}
