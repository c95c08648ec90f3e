/** The gutters: a line's slice of the arrows, its offset, and its offset once optimized. */

import type { EditorState } from "@codemirror/state";
import { type BlockInfo, type EditorView, GutterMarker, gutter } from "@codemirror/view";
import { goToLine } from "../../state/index.ts";
import type { Arrow } from "./arrows.ts";
import { toggleOsr } from "./osr.ts";
import { drawingChanged, emphasis, structure } from "./state.ts";
import { columnsOf } from "./tokens.ts";

const SVG = "http://www.w3.org/2000/svg";
const LANE_WIDTH = 7;
const HEAD_ROOM = 8;
/** A slice is stretched to its line's height. */
const HEIGHT = 20;
const MIDDLE = HEIGHT / 2;

class OffsetMarker extends GutterMarker {
  readonly text: string;

  constructor(text: string) {
    super();
    this.text = text;
  }

  override eq(other: OffsetMarker): boolean {
    return other.text === this.text;
  }

  override toDOM(): Node {
    return document.createTextNode(this.text);
  }
}

interface Stroke {
  path: string;
  classes: string;
  /** For a loop, the line of its `JumpLoop`. */
  loop?: number | undefined;
}

class FlowMarker extends GutterMarker {
  readonly width: number;
  readonly strokes: Stroke[];

  constructor(width: number, strokes: Stroke[]) {
    super();
    this.width = width;
    this.strokes = strokes;
  }

  override eq(other: FlowMarker): boolean {
    return JSON.stringify(other) === JSON.stringify(this);
  }

  override toDOM(): Node {
    const svg = document.createElementNS(SVG, "svg");
    svg.setAttribute("width", String(this.width));
    svg.setAttribute("viewBox", `0 0 ${this.width} ${HEIGHT}`);
    svg.setAttribute("preserveAspectRatio", "none");
    for (const { path, classes, loop } of this.strokes) {
      const element = svg.appendChild(document.createElementNS(SVG, "path"));
      element.setAttribute("d", path);
      element.setAttribute("class", classes);
      if (loop !== undefined) element.dataset.loop = String(loop);
    }
    return svg;
  }
}

const widthOf = (state: EditorState) => HEAD_ROOM + LANE_WIDTH * state.field(structure.field).lanes;

function strokesOf(arrow: Arrow, line: number, state: EditorState): Stroke[] {
  const { kind, sources, target, first, last, lane } = arrow;
  const { cursor, hover, osr } = state.field(emphasis.field);
  const isEnd = (at: number | undefined) => at === target || sources.includes(at ?? -1);
  const isActive =
    kind === "loop" ? osr === last || isEnd(hover.line) : isEnd(hover.line ?? cursor);
  const classes = `flow ${kind}${isActive ? " active" : ""}`;
  const right = widthOf(state) - 1;
  const x = right - HEAD_ROOM + 2 - LANE_WIDTH * (lane ?? 0) - (lane === undefined ? 0 : 4);
  const rangeEnd = kind === "try" ? (sources[1] ?? last) : last;

  const above = lane !== undefined && line > first ? `M${x} 0V${MIDDLE}` : "";
  const below = lane !== undefined && line < last ? `M${x} ${MIDDLE}V${HEIGHT}` : "";
  const tick = isEnd(line)
    ? `M${x} ${MIDDLE}H${kind === "try" && line !== target ? x + 4 : right}`
    : "";
  const head = line === target ? `M${right - 3} ${MIDDLE - 3}l3 3l-3 3` : "";
  const solid = (line <= rangeEnd ? above : "") + (line < rangeEnd ? below : "") + tick + head;
  const dashed = (line > rangeEnd ? above : "") + (line >= rangeEnd ? below : "");
  return [
    { path: solid, classes },
    { path: dashed, classes: `${classes} dashed` },
    { path: kind === "loop" ? above + below + tick : "", classes: "flow-handle", loop: last },
  ].filter(({ path }) => path);
}

function onMouseDown(view: EditorView, block: BlockInfo, { target }: Event): boolean {
  const loop = target instanceof SVGElement ? target.dataset.loop : undefined;
  if (loop === undefined) goToLine(view.state.doc.lineAt(block.from).number);
  else toggleOsr(Number(loop));
  return true;
}

const widestOffset = (state: EditorState) =>
  String(state.field(structure.field).rows.at(-1)?.offset ?? "00");

export const margin = [
  gutter({
    class: "flow-gutter",
    lineMarker({ state }, block) {
      const line = state.doc.lineAt(block.from).number;
      const { arrows } = state.field(structure.field);
      const passing = arrows.filter(({ first, last }) => first <= line && line <= last);
      return new FlowMarker(
        widthOf(state),
        passing.flatMap((arrow) => strokesOf(arrow, line, state)),
      );
    },
    lineMarkerChange: drawingChanged,
    domEventHandlers: { mousedown: onMouseDown },
  }),
  gutter({
    class: "offset-gutter",
    lineMarker({ state }, block) {
      const { number, text } = state.doc.lineAt(block.from);
      const offset = state.field(structure.field).byLine.get(number)?.offset;
      return new OffsetMarker(String(offset ?? columnsOf(text)?.offset ?? ""));
    },
    lineMarkerChange: drawingChanged,
    initialSpacer: () => new OffsetMarker("00"),
    updateSpacer: (_, { state }) => new OffsetMarker(widestOffset(state)),
    domEventHandlers: { mousedown: onMouseDown },
  }),
  gutter({
    class: "offset-gutter output-gutter",
    lineMarker({ state }, block) {
      const { number } = state.doc.lineAt(block.from);
      const { output } = state.field(emphasis.field);
      if (!output || !state.field(structure.field).byLine.has(number)) return null;
      return new OffsetMarker(String(output.get(number) ?? "·"));
    },
    lineMarkerChange: drawingChanged,
    initialSpacer: () => new OffsetMarker(""),
    updateSpacer: (_, { state }) =>
      new OffsetMarker(state.field(emphasis.field).readsOutput ? widestOffset(state) : ""),
    domEventHandlers: { mousedown: onMouseDown },
  }),
];
