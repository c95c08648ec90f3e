/** The gutters: the arrows, each line's offset, and its offset once optimized. */

import type { EditorState } from "@codemirror/state";
import { type BlockInfo, type EditorView, GutterMarker, gutter } from "@codemirror/view";
import { goToLine } from "../../state/index.ts";
import { ArrowsInView } from "./arrow-drawing.ts";
import { toggleOsr } from "./osr.ts";
import { drawingChanged, emphasis, structure } from "./state.ts";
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
    return document.createTextNode(this.text);
  }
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
    lineMarker: (view, block) =>
      block.from === view.viewport.from ? new ArrowsInView(view, block.top) : null,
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
