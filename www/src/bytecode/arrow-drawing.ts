/** The arrows that pass the lines in view, as one drawing that hangs from the first of them. */

import { type EditorView, GutterMarker } from "@codemirror/view";
import type { Arrow } from "./arrows.ts";
import { cursor } from "./cursor.ts";
import { drawnPart } from "./sight.ts";
import { emphasis, structure } from "./state.ts";

const SVG = "http://www.w3.org/2000/svg";
const LANE_WIDTH = 7;
const HEAD_ROOM = 8;

interface Stroke {
  path: string;
  classes: string;
  /** For a loop, the line of its `JumpLoop`. */
  loop?: number | undefined;
}

export class ArrowsInView extends GutterMarker {
  readonly width: number;
  readonly strokes: Stroke[];

  constructor(view: EditorView, top: number) {
    super();
    const { doc } = view.state;
    const { arrows, lanes } = view.state.field(structure.field);
    const drawn = drawnPart(view);
    const [from, to] = [doc.lineAt(drawn.from).number, doc.lineAt(drawn.to).number];
    const isInView = (line: number) => from <= line && line <= to;
    const heightOf = (line: number) => {
      const block = view.lineBlockAt(doc.line(Math.max(from, Math.min(line, to))).from);
      const part = isInView(line) ? 0.5 : Number(line > to);
      return block.top - top + part * block.height;
    };
    this.width = HEAD_ROOM + LANE_WIDTH * lanes;
    this.strokes = arrows
      .filter(({ first, last }) => first <= to && from <= last)
      .flatMap((arrow) =>
        strokesOf(arrow, isActive(arrow, view), { right: this.width - 1, isInView, heightOf }),
      );
  }

  override eq(other: ArrowsInView): boolean {
    return JSON.stringify(other) === JSON.stringify(this);
  }

  override toDOM(): Node {
    const svg = document.createElementNS(SVG, "svg");
    svg.setAttribute("width", String(this.width));
    for (const { path, classes, loop } of this.strokes) {
      const element = svg.appendChild(document.createElementNS(SVG, "path"));
      element.setAttribute("d", path);
      element.setAttribute("class", classes);
      if (loop !== undefined) element.dataset.loop = String(loop);
    }
    return svg;
  }
}

function isActive({ kind, sources, target, last }: Arrow, { state }: EditorView): boolean {
  const { hover, osr } = state.field(emphasis.field);
  const isEnd = (line: number | undefined) => line === target || sources.includes(line ?? -1);
  return kind === "loop"
    ? osr === last || isEnd(hover.line)
    : isEnd(hover.line ?? state.field(cursor));
}

interface Margin {
  right: number;
  isInView(line: number): boolean;
  /** Of a line's middle; for a line out of view, of the nearer edge. */
  heightOf(line: number): number;
}

function strokesOf(arrow: Arrow, active: boolean, { right, isInView, heightOf }: Margin): Stroke[] {
  const { kind, sources, target, first, last, lane } = arrow;
  const classes = `flow ${kind}${active ? " active" : ""}`;
  const x = right - HEAD_ROOM + 2 - (lane === undefined ? 0 : LANE_WIDTH * lane + 4);
  const rangeEnd = kind === "try" ? (sources[1] ?? last) : last;

  const shaft = (from: number, to: number) =>
    lane === undefined || from === to ? "" : `M${x} ${heightOf(from)}V${heightOf(to)}`;
  const ticks = sources
    .filter(isInView)
    .map((line) => `M${x} ${heightOf(line)}H${kind === "try" ? x + 4 : right}`);
  const head = isInView(target) ? `M${x} ${heightOf(target)}H${right}m-3 -3l3 3l-3 3` : "";
  const solid = shaft(first, rangeEnd) + ticks.join("") + head;
  return [
    { path: solid, classes },
    { path: shaft(rangeEnd, last), classes: `${classes} dashed` },
    { path: kind === "loop" ? solid : "", classes: "flow-handle", loop: last },
  ].filter(({ path }) => path);
}
