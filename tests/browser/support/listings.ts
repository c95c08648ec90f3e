import { outputOf } from "../../../scripts/examples/node.ts";

export const SUM = `function sumTwice(a, n) {
  let s = 0;
  for (let i = 0; i < n; i++) s += a[i] * 2;
  return s;
}`;

/** What the Node that runs the tests prints for a script's functions whose names match `filter`. */
export function printBytecode(source: string, filter: string): string {
  const flags = ["--no-lazy", "--no-ignition-reo", "--print-bytecode"];
  return outputOf(process.execPath, [...flags, `--print-bytecode-filter=${filter}`, "-"], source);
}

/** A dump of `part0`, `part1` and so on, where each adds its own number. */
export function dumpOf(count: number): string {
  const parts = Array.from(
    { length: count },
    (_, n) => `function part${n}(x) { return x + ${n}; }`,
  );
  return printBytecode(parts.join("\n"), "part*");
}
