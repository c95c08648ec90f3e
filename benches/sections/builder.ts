import type { Subjects } from "../subjects.ts";
import { figure, ms, printTable, ratioAtMost } from "../table.ts";
import { firstInWasm, inTurboFan, natively, warmInWasm } from "../timing.ts";
import { bestOf } from "../turns.ts";

const SIZES = [100, 500, 2000, 10_000, 100_000];
const TURNS = 7;

export async function builder(subjects: Subjects): Promise<void> {
  const [warm, first]: [string[][], string[][]] = [[], []];
  for (const size of SIZES) {
    const subject = await subjects.ofAbout(size);
    const repeats = Math.min(100, 3 + Math.floor(100_000 / subject.nodes));
    const { wasm, traced, native, ...cold } = await bestOf(TURNS, () => {
      const { first, warm } = natively(subject, "graph");
      return {
        native: warm,
        nativeFirst: first,
        wasm: warmInWasm(subject, "graph"),
        traced: warmInWasm(subject, "graph trace"),
        wasmFirst: firstInWasm(subject, "graph"),
        v8First: inTurboFan(subjects.node, subject, 1),
        v8Total: inTurboFan(subjects.node, subject, 1 + repeats),
      };
    });
    // V8 reports only a total, so its warm time is the mean of the compilations after the first.
    const v8 = (cold.v8Total - cold.v8First) / repeats;
    const label = [subject.name, figure(subject.nodes)];
    warm.push([
      ...label,
      ms(v8),
      ...[ms(wasm), ratioAtMost(1, wasm / v8)],
      ...[ms(native), ratioAtMost(0.5, native / v8)],
      ...[ms(traced), ratioAtMost(2, traced / wasm)],
    ]);
    first.push([...label, ms(cold.v8First), ms(cold.wasmFirst), ms(cold.nativeFirst)]);
  }
  const columns = ["Wasm", "of V8 (≤ 1×)", "Native", "of V8 (≤ 0.5×)", "Traced", "of wasm (≤ 2×)"];
  printTable("Liveness and graph building, warm", ["Function", "Nodes", "V8", ...columns], warm);
  printTable(
    "The first run in a new process",
    ["Function", "Nodes", "V8", "Wasm", "Native"],
    first,
  );
}
