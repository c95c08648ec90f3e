import type { Subjects } from "../subjects.ts";
import { figure, ms, printTable, ratioAtMost } from "../table.ts";
import { firstInWasm, inTurboFan, natively, warmInWasm } from "../timing.ts";

const SIZES = [100, 500, 2000, 10_000, 100_000];

export async function builder(subjects: Subjects): Promise<void> {
  const [warm, first]: [string[][], string[][]] = [[], []];
  for (const size of SIZES) {
    const subject = await subjects.ofAbout(size);
    const v8 = inTurboFan(subjects.node, subject);
    const native = natively(subject, "graph");
    const [wasm, traced] = [warmInWasm(subject, "graph"), warmInWasm(subject, "graph trace")];
    const label = [subject.name, figure(subject.nodes)];
    warm.push([
      ...label,
      ms(v8.warm),
      ...[ms(wasm), ratioAtMost(1, wasm / v8.warm)],
      ...[ms(native.warm), ratioAtMost(0.5, native.warm / v8.warm)],
      ...[ms(traced), ratioAtMost(2, traced / wasm)],
    ]);
    first.push([...label, ms(v8.first), ms(firstInWasm(subject, "graph")), ms(native.first)]);
  }
  const columns = ["Wasm", "of V8 (≤ 1×)", "Native", "of V8 (≤ 0.5×)", "Traced", "of wasm (≤ 2×)"];
  printTable("Liveness and graph building, warm", ["Function", "Nodes", "V8", ...columns], warm);
  printTable(
    "The first run in a new process",
    ["Function", "Nodes", "V8", "Wasm", "Native"],
    first,
  );
}
