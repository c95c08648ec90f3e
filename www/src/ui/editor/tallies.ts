/** A margin for the number that a feature has for each line. It takes no room while none has. */

import { type BlockInfo, type EditorView, GutterMarker, gutter } from "@codemirror/view";
import { features, type Pane, type Tallies } from "../../model/registry.ts";
import { snapshot } from "./snapshot.ts";

const BRIEF = new Intl.NumberFormat("en", { notation: "compact" });

class TallyMarker extends GutterMarker {
  readonly count: number;
  readonly title: string;

  constructor(count: number, title: string) {
    super();
    [this.count, this.title] = [count, title];
  }

  override eq(other: TallyMarker): boolean {
    return other.count === this.count;
  }

  override toDOM(): Node {
    return Object.assign(document.createElement("span"), {
      className: this.count === 0 ? "tally none" : "tally",
      textContent: `${this.count < 1000 ? this.count : BRIEF.format(this.count)}×`,
      title: this.title,
    });
  }
}

export function talliesIn(pane: Pane) {
  const { field, follower } = snapshot<Tallies | null>(
    null,
    (doc) => features.map((feature) => feature.tallies?.(doc, pane)).find(Boolean) ?? null,
  );
  const lineOf = ({ state }: EditorView, { from }: BlockInfo) => state.doc.lineAt(from).number;
  const margin = gutter({
    class: "tally-gutter",
    lineMarker(view, block) {
      const tallies = view.state.field(field);
      const count = tallies?.lines.get(lineOf(view, block))?.count;
      return tallies && count !== undefined && block.length > 0
        ? new TallyMarker(count, tallies.describe(count))
        : null;
    },
    lineMarkerChange: ({ startState, state }) => startState.field(field) !== state.field(field),
    domEventHandlers: {
      mousedown(view, block, event) {
        view.state.field(field)?.choose(lineOf(view, block), (event as MouseEvent).shiftKey);
        return true;
      },
    },
  });
  return { extension: [field, margin], follower };
}
