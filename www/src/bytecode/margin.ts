/** The gutters: the arrows, and the offset that every view knows each line by. */

import type { EditorState } from "@codemirror/state";
import {
  type BlockInfo,
  type EditorView,
  GutterMarker,
  gutter,
  type ViewUpdate,
} from "@codemirror/view";
import { owner } from "../ui/editor/basics.ts";
import { ArrowsInView } from "./arrow-drawing.ts";
import { cursor } from "./cursor.ts";
import { toggleOsr } from "./osr.ts";
import { drawnPart } from "./sight.ts";
import { drawingChanged, offsetOn, structure } from "./state.ts";
import { columnsOf } from "./tokens.ts";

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
    return Object.assign(document.createElement("div"), { textContent: this.text });
  }
}

function onMouseDown(view: EditorView, block: BlockInfo, { target }: Event): boolean {
  const loop = target instanceof SVGElement ? target.dataset.loop : undefined;
  const doc = view.state.facet(owner);
  if (loop === undefined) doc.goToLine(view.state.doc.lineAt(block.from).number);
  else toggleOsr(doc, Number(loop));
  return true;
}

/** The cursor lights the arrows that start or end on its line. */
function cursorPassesArrow({ startState, state }: ViewUpdate): boolean {
  const lines = [startState.field(cursor), state.field(cursor)];
  return lines[0] !== lines[1] && lines.some((line) => state.field(structure.field).ends.has(line));
}

const widestOffset = (state: EditorState) =>
  String(state.field(structure.field).rows.at(-1)?.offset ?? "00");

/** One text for all lines, since an element for each takes longer to draw. */
function offsetsInView(view: EditorView): string {
  const [{ state }, { from, to }] = [view, drawnPart(view)];
  const offsets = [];
  for (let line = state.doc.lineAt(from).number; line <= state.doc.lineAt(to).number; line++) {
    const isInstruction = state.field(structure.field).byLine.has(line);
    offsets.push(
      isInstruction ? (offsetOn(state, line) ?? "·") : columnsOf(state.doc.line(line).text)?.offset,
    );
  }
  return offsets.join("\n");
}

export const margin = [
  gutter({
    class: "flow-gutter",
    lineMarker: (view, block) =>
      block.from === drawnPart(view).from ? new ArrowsInView(view, block.top) : null,
    lineMarkerChange: (update) => drawingChanged(update) || cursorPassesArrow(update),
    domEventHandlers: { mousedown: onMouseDown },
  }),
  gutter({
    class: "offset-gutter",
    lineMarker: (view, block) =>
      block.from === drawnPart(view).from ? new OffsetMarker(offsetsInView(view)) : null,
    lineMarkerChange: drawingChanged,
    initialSpacer: () => new OffsetMarker("00"),
    updateSpacer: (_, { state }) => new OffsetMarker(widestOffset(state)),
    domEventHandlers: { mousedown: onMouseDown },
  }),
];
