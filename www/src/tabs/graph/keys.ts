import { useLayoutEffect } from "preact/hooks";
import { graphView, registerKeys, selection, setGraphView } from "../../state/index.ts";
import { actualSize, fit, following, panBy, zoomBy } from "./camera.ts";
import type { SceneProps } from "./draw/Scene.tsx";
import { walk, walkSideways } from "./walk.ts";

export const ZOOM_STEP = 1.3;
export const SEARCH_ID = "graph-search";
const PAN_STEP = 80;

let shown: SceneProps | undefined;

/** The keys act on this scene for as long as it is on screen. */
export function useKeys(scene: SceneProps): void {
  useLayoutEffect(() => {
    shown = scene;
    return () => {
      shown = undefined;
    };
  });
}

/** A neighbourhood needs a centre, so this selects the step's node if none is selected. */
export function showNeighbourhood(radius: number): void {
  if (radius > 0 && shown && selection.peek().node === undefined) {
    selection.value = { node: shown.moment.focus ?? 0 };
  }
  setGraphView({ neighbourhood: radius });
}

function shortcut(keys: string[], does: string, run: (key: string, scene: SceneProps) => void) {
  return { keys, does, run: (key: string) => shown && run(key, shown) };
}

registerKeys("Graph", [
  shortcut(["v"], "Blocks or Sea of nodes", () =>
    setGraphView({ view: graphView.peek().view === "sea" ? "blocks" : "sea", neighbourhood: 0 }),
  ),
  shortcut(["/"], "Find a node", () => document.getElementById(SEARCH_ID)?.focus()),
  shortcut(["k", "j"], "Select the node’s first input, or its first use", (key, scene) =>
    walk(scene, key === "k" ? "inputs" : "uses"),
  ),
  shortcut(["h", "l"], "Then the one before, or the next", (key) =>
    walkSideways(key === "h" ? -1 : 1),
  ),
  shortcut(["n"], "Only the node’s neighbours, or all", () =>
    showNeighbourhood(graphView.peek().neighbourhood > 0 ? 0 : 1),
  ),
  shortcut(["+", "=", "-"], "Zoom", (key) => zoomBy(key === "-" ? 1 / ZOOM_STEP : ZOOM_STEP)),
  shortcut(["f", "0"], "Fit, or actual size", (key) => (key === "f" ? fit() : actualSize())),
  shortcut(["c"], "Follow the current step, or stay", () => {
    following.value = !following.peek();
  }),
  { keys: ["Shift+Arrows"], does: "Pan, while the graph has the focus" },
]);

const PANS: Record<string, [number, number]> = {
  ArrowLeft: [-PAN_STEP, 0],
  ArrowRight: [PAN_STEP, 0],
  ArrowUp: [0, -PAN_STEP],
  ArrowDown: [0, PAN_STEP],
};

/** Plain left and right are left to step the builder. */
export function onStageKey(event: KeyboardEvent): void {
  const pan = PANS[event.key];
  if (!pan || !shown || (!event.shiftKey && pan[1] === 0)) return;
  event.preventDefault();
  if (event.shiftKey) panBy(...pan);
  else walk(shown, event.key === "ArrowUp" ? "inputs" : "uses");
}
