import { useLayoutEffect } from "preact/hooks";
import { type Doc, perDoc, registerKeys, useDoc } from "../model/index.ts";
import { cameraOf } from "./camera.ts";
import type { SceneProps } from "./draw/Scene.tsx";
import { ownerOf } from "./marks.ts";
import { walk, walkSideways } from "./walk.ts";

export const ZOOM_STEP = 1.3;
export const SEARCH_ID = "graph-search";
const PAN_STEP = 80;

/** A key is sent to the document, and meant for whichever of its graphs is on screen. */
const stages = perDoc((): { shown?: SceneProps | undefined; marked?: Doc } => ({}));
const stageOf = (doc: Doc) => stages(ownerOf(doc));

/** The keys act on this scene for as long as it is on screen. */
export function useKeys(scene: SceneProps): void {
  const marked = useDoc();
  const stage = stageOf(marked);
  useLayoutEffect(() => {
    Object.assign(stage, { shown: scene, marked });
    return () => {
      stage.shown = undefined;
    };
  });
}

/** A neighbourhood needs a centre, so this selects the step's node if none is selected. */
export function showNeighbourhood(doc: Doc, radius: number): void {
  const { shown } = stageOf(doc);
  if (radius > 0 && shown && doc.selection.peek().node === undefined) {
    doc.selection.value = { node: shown.moment.focus ?? 0 };
  }
  doc.setGraphView({ neighbourhood: radius });
}

type Run = (key: string, doc: Doc, scene: SceneProps) => void;

function shortcut(keys: string[], does: string, run: Run) {
  const whileShown = (key: string, doc: Doc) => {
    const { shown, marked = doc } = stageOf(doc);
    if (shown) run(key, marked, shown);
  };
  return { keys, does, run: whileShown };
}

registerKeys("Graph", [
  shortcut(["v"], "Blocks or Sea of nodes", (_, { graphView, setGraphView }) =>
    setGraphView({ view: graphView.peek().view === "sea" ? "blocks" : "sea", neighbourhood: 0 }),
  ),
  shortcut(["b"], "Textbook SSA, or V8’s notation", (_, { graphView, setGraphView }) =>
    setGraphView({
      view: graphView.peek().view === "plain" ? "blocks" : "plain",
      neighbourhood: 0,
    }),
  ),
  shortcut(["/"], "Find a node", () => document.getElementById(SEARCH_ID)?.focus()),
  shortcut(["k", "j"], "Select the node’s first input, or its first use", (key, doc, scene) =>
    walk(doc, scene, key === "k" ? "inputs" : "uses"),
  ),
  shortcut(["h", "l"], "Then the one before, or the next", (key, doc) =>
    walkSideways(doc, key === "h" ? -1 : 1),
  ),
  shortcut(["n"], "Only the node’s neighbours, or all", (_, doc) =>
    showNeighbourhood(doc, doc.graphView.peek().neighbourhood > 0 ? 0 : 1),
  ),
  shortcut(["+", "=", "-"], "Zoom", (key, doc) =>
    cameraOf(doc).zoomBy(key === "-" ? 1 / ZOOM_STEP : ZOOM_STEP),
  ),
  shortcut(["f", "0"], "Fit, or actual size", (key, doc) =>
    key === "f" ? cameraOf(doc).fit() : cameraOf(doc).actualSize(),
  ),
  shortcut(["c"], "Follow the current step, or stay", (_, doc) => {
    const { following } = cameraOf(doc);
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
export function onStageKey(doc: Doc, event: KeyboardEvent): void {
  const [pan, { shown }] = [PANS[event.key], stageOf(doc)];
  if (!pan || !shown || (!event.shiftKey && pan[1] === 0)) return;
  event.preventDefault();
  if (event.shiftKey) cameraOf(doc).panBy(...pan);
  else walk(doc, shown, event.key === "ArrowUp" ? "inputs" : "uses");
}
