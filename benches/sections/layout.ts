import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { run } from "../../scripts/setup/process.ts";
import { crossings, type Drawing, type Problem } from "../drawing.ts";
import type { Subjects } from "../subjects.ts";
import { figure, judged, ms, printTable } from "../table.ts";
import { warmInWasm, withWorkload } from "../timing.ts";

const PEERS = ["dagre", "elkjs", "Graphviz"];
const CUT_OFF_MS = 60_000;
const TARGET = 1000;

export async function layout(subjects: Subjects): Promise<void> {
  if (!existsSync("benches/peers/node_modules")) {
    run("npm", ["ci", "--no-audit", "--no-fund"], { cwd: "benches/peers" });
  }
  const rows: string[][] = [];
  for (const size of [100, 500]) {
    const subject = await subjects.ofAbout(size);
    const problem: Problem = JSON.parse(
      withWorkload(subject.listing, (workload) => workload.drawing()),
    );
    const ours = warmInWasm(subject, "sea layout");
    const graph = `${problem.boxes.length} nodes, ${figure(problem.edges.length)} edges`;
    rows.push([graph, "Borescope", ms(ours), "", ...quality(problem)]);
    for (const peer of PEERS) rows.push(["", peer, ...against(ours, peer, problem)]);
  }
  const header = [
    "Graph",
    "Engine",
    "Time",
    `of Borescope (≥ ${figure(TARGET)}×)`,
    "Crossings",
    "Megapixels",
  ];
  printTable("Sea-of-nodes layout, with all nodes and edges", header, rows);
}

/** The peer's fastest run counts. */
function against(ours: number, peer: string, problem: Problem): string[] {
  const { stdout, signal } = spawnSync(
    process.execPath,
    ["--import", "tsx", "benches/peers/layout.ts", peer],
    {
      input: JSON.stringify(problem),
      encoding: "utf8",
      maxBuffer: 2 ** 28,
      timeout: CUT_OFF_MS,
      killSignal: "SIGKILL",
    },
  );
  const runs: { time: number; drawing: Drawing }[] = stdout
    .split("\n")
    .slice(0, -1)
    .map((line) => JSON.parse(line));
  const [best] = runs.sort((a, b) => a.time - b.time);
  const slower = (time: number) => judged(`${figure(time / ours)}×`, time / ours >= TARGET);
  if (best) return [ms(best.time), slower(best.time), ...quality(best.drawing)];
  return signal === "SIGKILL"
    ? [`over ${ms(CUT_OFF_MS)}`, `over ${slower(CUT_OFF_MS)}`]
    : ["failed"];
}

function quality(drawing: Drawing): string[] {
  const [width, height] = drawing.size;
  return [figure(crossings(drawing)), figure((width * height) / 1e6)];
}
