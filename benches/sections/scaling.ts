import type { Shape, Subjects } from "../subjects.ts";
import { ms, printTable, ratioAtMost } from "../table.ts";
import { natively, warmInWasm } from "../timing.ts";
import { bestOf } from "../turns.ts";

const PASSES = [
  "reader",
  "optimizer",
  "optimizer trace",
  "best optimizer",
  "liveness",
  "liveness trace",
  "graph",
  "graph trace",
  "loops",
  "loops trace",
  "blocks layout",
  "sea layout",
];

const BASE: Shape = { loops: 120, variables: 16 };
const SHIFTED = 1000;
const TARGET = 12;
const TURNS = 7;

export async function scaling(subjects: Subjects): Promise<void> {
  const shapes = [
    BASE,
    { ...BASE, loops: 10 * BASE.loops },
    { ...BASE, variables: 10 * BASE.variables },
  ];
  const compiled = (optimized: boolean) =>
    Promise.all(shapes.map((shape) => subjects.generated(shape, optimized)));
  const [normal, unoptimized] = [await compiled(true), await compiled(false)];

  const rows = [];
  for (const pass of PASSES) {
    const measured = pass.includes("optimizer") ? unoptimized : normal;
    const times = await bestOf(TURNS, () =>
      Object.fromEntries(measured.map((subject, index) => [index, warmInWasm(subject, pass)])),
    );
    const [base, ...larger] = measured.map((subject, index) => ({
      time: times[index] ?? Number.NaN,
      bytes: natively(subject, pass).bytes,
    }));
    const { time = 0, bytes = 0 } = base ?? {};
    const growth = larger.flatMap((each) => [each.time / time, each.bytes / bytes]);
    rows.push([
      pass,
      ms(time),
      `${Math.round(bytes / 1024)} KB`,
      ...growth.map((ratio) => ratioAtMost(TARGET, ratio)),
    ]);
  }
  const header = [
    "Pass",
    "Time",
    "Memory",
    "10× bytecode: time",
    "memory",
    "10× registers: time",
    "memory",
  ];
  printTable(`Growth from ${normal[0]?.nodes} nodes (≤ ${TARGET}×)`, header, rows);
  await shifting(subjects);
}

/** Bytecode and registers grow together here, which is what an analysis that iterates fears most. */
async function shifting(subjects: Subjects): Promise<void> {
  const pair = await Promise.all([SHIFTED, 10 * SHIFTED].map((count) => subjects.shifting(count)));
  const rows = [];
  for (const pass of ["optimizer", "best optimizer"]) {
    const times = await bestOf(TURNS, () =>
      Object.fromEntries(pair.map((subject, index) => [index, warmInWasm(subject, pass)])),
    );
    const [small = Number.NaN, large = Number.NaN] = [times[0], times[1]];
    rows.push([pass, ms(small), ratioAtMost(TARGET, large / small)]);
  }
  const title = `Growth of a loop that shifts ${SHIFTED} variables (≤ ${TARGET}×)`;
  printTable(title, ["Pass", "Time", "10× variables: time"], rows);
}
