// src/wasm/workload.rs, so that the benchmark's types can be checked without building its engine.

export { initSync } from "#engine";

export class Workload {
  constructor(listing: string);
  static compile(source: string): void;
  run(pass: string): void;
  drawing(isFull: boolean): string;
  free(): void;
}
