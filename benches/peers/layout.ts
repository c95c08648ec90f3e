// Lays out the problem on standard input with one general engine, at its default layered settings.
// It prints a JSON line for each run, so that the runs that finish count even if it is cut off.

import { json } from "node:stream/consumers";
import dagre from "@dagrejs/dagre";
import { Graphviz } from "@hpcc-js/wasm-graphviz";
import ELK, { type ElkNode } from "elkjs";
import type { Drawing, Point, Problem } from "../drawing.ts";

const TIME_BUDGET_MS = 5000;
const POINTS_IN_AN_INCH = 72;

type Engine = (problem: Problem) => Promise<Drawing>;

const toPoint = ({ x, y }: { x: number; y: number }): Point => [x, y];

const withDagre: Engine = async ({ boxes, edges }) => {
  const graph = new dagre.graphlib.Graph({ multigraph: true }).setGraph({});
  for (const [id, width, height] of boxes) graph.setNode(`${id}`, { width, height });
  for (const [index, { from, to }] of edges.entries())
    graph.setEdge(`${from}`, `${to}`, {}, `${index}`);
  dagre.layout(graph);
  return {
    size: [graph.graph().width, graph.graph().height],
    edges: edges.map(({ from, to }, index) => {
      const points = graph.edge(`${from}`, `${to}`, `${index}`).points.map(toPoint);
      return { from, to, curved: false, points };
    }),
  };
};

const withElk: Engine = async ({ boxes, edges }) => {
  const laidOut: ElkNode = await new ELK().layout({
    id: "graph",
    layoutOptions: { "elk.algorithm": "layered", "elk.direction": "DOWN" },
    children: boxes.map(([id, width, height]) => ({ id: `${id}`, width, height })),
    edges: edges.map(({ from, to }, index) => ({
      id: `e${index}`,
      sources: [`${from}`],
      targets: [`${to}`],
    })),
  });
  return {
    size: [laidOut.width ?? 0, laidOut.height ?? 0],
    edges: (laidOut.edges ?? []).map(({ sources, targets, sections = [] }) => {
      const points = sections.flatMap((part) => [
        part.startPoint,
        ...(part.bendPoints ?? []),
        part.endPoint,
      ]);
      return {
        from: Number(sources[0]),
        to: Number(targets[0]),
        curved: false,
        points: points.map(toPoint),
      };
    }),
  };
};

const graphviz = await Graphviz.load();

const withGraphviz: Engine = async ({ boxes, edges }) => {
  const statements = [
    'node [shape=box fixedsize=true label=""]',
    ...boxes.map(
      ([id, width, height]) =>
        `${id} [width=${width / POINTS_IN_AN_INCH} height=${height / POINTS_IN_AN_INCH}]`,
    ),
    ...edges.map(({ from, to }) => `${from} -> ${to}`),
  ];
  // Lines read `graph scale width height` and `edge tail head n x1 y1 ... xn yn`, in inches.
  const lines = graphviz.dot(`digraph { ${statements.join("\n")} }`, "plain").split("\n");
  const rows = (kind: string) =>
    lines.filter((line) => line.startsWith(kind)).map((line) => line.split(" ").map(Number));
  const pointAt = (row: number[], at: number): Point => [
    (row[at] ?? 0) * POINTS_IN_AN_INCH,
    (row[at + 1] ?? 0) * POINTS_IN_AN_INCH,
  ];
  return {
    size: pointAt(rows("graph")[0] ?? [], 2),
    edges: rows("edge").map((row) => {
      const [, from = 0, to = 0, length = 0] = row;
      return {
        from,
        to,
        curved: true,
        points: Array.from({ length }, (_, at) => pointAt(row, 4 + 2 * at)),
      };
    }),
  };
};

const engines: Record<string, Engine> = {
  dagre: withDagre,
  elkjs: withElk,
  Graphviz: withGraphviz,
};
const engine = engines[process.argv[2] ?? ""];
if (!engine) throw new Error(`there is no peer called ${process.argv[2]}`);
const problem = (await json(process.stdin)) as Problem;
for (let spent = 0, run = 0; spent < TIME_BUDGET_MS && run < 5; run++) {
  const start = performance.now();
  const drawing = await engine(problem);
  const time = performance.now() - start;
  spent += time;
  await new Promise((written) =>
    process.stdout.write(`${JSON.stringify({ time, drawing })}\n`, written),
  );
}
