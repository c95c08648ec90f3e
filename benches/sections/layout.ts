import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { run } from "../../scripts/setup/process.ts";
import { crossings, type Drawing, type Problem } from "../drawing.ts";
import type { Subject, Subjects } from "../subjects.ts";
import { figure, judged, ms, printTable, ratioAtMost } from "../table.ts";
import { warmInWasm, withWorkload } from "../timing.ts";
import { bestOf } from "../turns.ts";

const PEERS = ["dagre", "elkjs", "Graphviz"];
const TURNS = 5;
const CUT_OFF_MS = 60_000;
const TARGET = 1000;
const CROSSINGS_TARGET = 1.5;

export async function layout(subjects: Subjects): Promise<void> {
  if (!existsSync("benches/peers/node_modules")) {
    run("npm", ["ci", "--no-audit", "--no-fund"], { cwd: "benches/peers" });
  }
  const sized = [await subjects.ofAbout(100), await subjects.ofAbout(500)];
  await compare("Sea-of-nodes layout, with the edges shown by default", sized, false);
  await compare("Sea-of-nodes layout, with all nodes and edges", sized, true);
}

async function compare(title: string, subjects: Subject[], isFull: boolean): Promise<void> {
  const rows = [];
  for (const subject of subjects) {
    const problem: Problem = JSON.parse(
      withWorkload(subject.listing, (workload) => workload.drawing(isFull)),
    );
    const pass = isFull ? "full sea layout" : "sea layout";
    const { ours, whole } = await bestOf(TURNS, () => ({
      ours: warmInWasm(subject, `${pass} alone`),
      whole: warmInWasm(subject, pass),
    }));
    const graph = `${subject.nodes} nodes: ${problem.boxes.length} boxes, ${figure(problem.edges.length)} edges`;
    rows.push(
      [graph, "Borescope", ms(ours), "", figure(crossings(problem)), "", megapixels(problem)],
      ["", "with labels and blocks", ms(whole)],
      ...PEERS.map((peer) => ["", peer, ...against(ours, peer, problem, !isFull)]),
    );
  }
  const header = [
    "Graph",
    "Engine",
    "Time",
    `of Borescope (≥ ${figure(TARGET)}×)`,
    "Crossings",
    isFull ? "Borescope's of these" : `Borescope's of these (≤ ${CROSSINGS_TARGET}× dagre's)`,
    "Megapixels",
  ];
  printTable(title, header, rows);
}

/** The peer's fastest run counts. */
function against(ours: number, peer: string, problem: Problem, isJudged: boolean): string[] {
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
  if (best) {
    const theirs = crossings(best.drawing);
    const ratio = crossings(problem) / theirs;
    const ours =
      isJudged && peer === "dagre" ? ratioAtMost(CROSSINGS_TARGET, ratio) : `${ratio.toFixed(2)}×`;
    return [ms(best.time), slower(best.time), figure(theirs), ours, megapixels(best.drawing)];
  }
  return signal === "SIGKILL"
    ? [`over ${ms(CUT_OFF_MS)}`, `over ${slower(CUT_OFF_MS)}`]
    : ["failed"];
}

function megapixels({ size: [width, height] }: Drawing): string {
  return figure((width * height) / 1e6);
}
