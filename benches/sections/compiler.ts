/** From source to the bytecode of every function: in wasm, natively, and in V8. */

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { Workload } from "#engine/bench";
import type { Subjects } from "../subjects.ts";
import { figure, ms, printTable, ratioAtMost } from "../table.ts";
import { natively } from "../timing.ts";
import { bestOf, timed } from "../turns.ts";

const FILES = {
  acorn: "node_modules/acorn/dist/acorn.js",
  TypeScript: "node_modules/typescript/lib/typescript.js",
};
const TARGETS = { wasm: 2.5, native: 1.25, growth: 12 };
const TURNS = 7;
const WARM_UP_MS = 2000;

/** V8 is told to compile every function. Unlike us, it leaves their positions for later. */
const IN_V8 = `
  const [fs, v8, vm] = ["fs", "v8", "vm"].map((name) => require(name));
  const source = fs.readFileSync(0, "utf8");
  v8.setFlagsFromString("--no-lazy");
  const times = Array.from({ length: source.length < 1e6 ? 40 : 5 }, () => {
    const start = performance.now();
    new vm.Script(source);
    return performance.now() - start;
  });
  console.log(Math.min(...times));`;

export async function compiler({ node }: Subjects): Promise<void> {
  const rows = [];
  for (const [name, file] of Object.entries(FILES)) {
    const source = readFileSync(file, "utf8");
    const { v8, wasm, native } = await bestOf(TURNS, () => ({
      v8: Number(execFileSync(node, ["--no-compilation-cache", "-e", IN_V8], { input: source })),
      wasm: inWasm(source),
      native: inNative(source).best,
    }));
    const ratios = [ratioAtMost(TARGETS.wasm, wasm / v8), ratioAtMost(TARGETS.native, native / v8)];
    rows.push([name, `${figure(source.length / 1e6)} MB`, ms(v8), ms(wasm), ms(native), ...ratios]);
  }
  const header = ["File", "Size", "V8", "Wasm", "Native", "Wasm / V8", "Native / V8"];
  const title = `Compiling every function (wasm ≤ ${TARGETS.wasm}×, native ≤ ${TARGETS.native}×)`;
  printTable(title, header, rows);
  await growth();
}

async function growth(): Promise<void> {
  const acorn = readFileSync(FILES.acorn, "utf8");
  const each = (count: number, write: (index: number) => string) =>
    Array.from({ length: count }, (_, index) => write(index)).join("\n");
  const shapes: Record<string, (scale: number) => string> = {
    "copies of acorn": (scale) => acorn.repeat(scale),
    "statements in one function": (scale) =>
      `function f(a, o) { ${each(2000 * scale, (i) => `if (a < ${i}) a = o.p${i}(a);`)} }`,
    "variables in one function": (scale) =>
      `function f(a) { ${each(2000 * scale, (i) => `let v${i} = a ? a() : ${i};`)} }`,
    "closures over one scope": (scale) =>
      `function f(a) { ${each(2000 * scale, (i) => `let v${i}; a(() => v${i}++);`)} }`,
    "awaits in one function": (scale) =>
      `async function f(a) { ${each(2000 * scale, (i) => `let v${i} = await a();`)} }`,
    "private members of one class": (scale) =>
      `class A { ${each(2000 * scale, (i) => `#p${i}; m${i}() { return this.#p${i}; }`)} }`,
  };
  const rows = [];
  for (const [shape, write] of Object.entries(shapes)) {
    const [small, large] = [write(1), write(10)];
    const times = await bestOf(TURNS, () => ({ small: inWasm(small), large: inWasm(large) }));
    const ratios = [times.large / times.small, inNative(large).bytes / inNative(small).bytes];
    rows.push([
      shape,
      ms(times.small),
      ...ratios.map((ratio) => ratioAtMost(TARGETS.growth, ratio)),
    ]);
  }
  const header = ["Source", "Time", "10× source: time", "memory"];
  printTable(`Growth of the compiler (≤ ${TARGETS.growth}×)`, header, rows);
}

/** The best of the runs in a while, since V8 optimizes wasm in the background. */
function inWasm(source: string): number {
  const [start, times] = [performance.now(), [] as number[]];
  while (times.length < 2 || performance.now() - start < WARM_UP_MS) {
    times.push(timed(() => Workload.compile(source)));
  }
  return Math.min(...times);
}

const inNative = (source: string) => natively({ listing: source }, "compiler");
