import { computed } from "@preact/signals";
import type { GraphProjection } from "#engine";
import { type GraphView, perDoc } from "../model/index.ts";

/** The drawing that the view's settings ask for. */
export const projectionOf = perDoc(({ graphView, selection }) => {
  const selectedNode = computed(() => selection.value.node);
  return computed(() => {
    const settings = graphView.value;
    return project(settings, settings.neighbourhood > 0 ? selectedNode.value : undefined);
  });
});

export function project(settings: GraphView, centre: number | undefined): GraphProjection {
  const { view, edges: shown, neighbourhood: radius } = settings;
  const edges = {
    value: shown.includes("value"),
    context: shown.includes("context"),
    frameState: shown.includes("frameState"),
    effect: shown.includes("effect"),
    control: shown.includes("control"),
  };
  if (centre !== undefined) return { neighbourhood: { edges, centre, radius } };
  return view === "sea" ? { sea: edges } : "blocks";
}
