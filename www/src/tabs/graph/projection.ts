import { computed } from "@preact/signals";
import type { GraphProjection } from "#engine";
import { graphView } from "../../state/document.ts";
import { selection } from "../../state/marks.ts";

const selectedNode = computed(() => selection.value.node);

/** The drawing that the view's settings ask for. */
export const projection = computed<GraphProjection>(() => {
  const { view, edges: shown, neighbourhood: radius } = graphView.value;
  const edges = {
    value: shown.includes("value"),
    context: shown.includes("context"),
    frameState: shown.includes("frameState"),
    effect: shown.includes("effect"),
    control: shown.includes("control"),
  };
  const centre = radius > 0 ? selectedNode.value : undefined;
  if (centre !== undefined) return { neighbourhood: { edges, centre, radius } };
  return view === "sea" ? { sea: edges } : "blocks";
});
