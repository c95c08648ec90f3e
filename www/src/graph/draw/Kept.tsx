/** Most of the drawing is far from the step, and is neither built nor compared again. */

import { Component, type ComponentChildren } from "preact";
import type { View } from "./view.ts";

interface KeptProps {
  /** All that `draw` depends on. */
  by: unknown[];
  draw(): ComponentChildren;
}

/** `useMemo` would not do: Preact walks an element's children even if it is the same element. */
export class Kept extends Component<KeptProps> {
  override shouldComponentUpdate({ by }: KeptProps): boolean {
    return by.some((it, at) => it !== this.props.by[at]);
  }

  render() {
    return this.props.draw();
  }
}

/** What decides the look of a part that changes only at steps `first` to `last`. */
export function looksOf(view: View, first: number, last: number): unknown[] {
  const { step, overlay, changes, predicts } = view.moment;
  const stage = step < first ? "before" : step > last ? "after" : step;
  return [view.nodes, view.picture, stage, view.hovered, view.selected, overlay, changes, predicts];
}
