import { useMemo } from "preact/hooks";
import { hidesLater, PREDICTS, useDoc, useStep } from "../model/index.ts";
import { features } from "../model/registry.ts";
import { Minimap } from "./controls/Minimap.tsx";
import { Zoom } from "./controls/Zoom.tsx";
import { type Change, finishedMoment, momentOf, overlaid } from "./model/moment.ts";
import { useNodes, usePicture } from "./plain/shown.ts";
import { Stage } from "./Stage.tsx";
import "./graph.css";
import "./draw/drawing.css";

/** The document's graph as it is at the cursor; or all of it, while a feature lays something over it or marks `changes`. */
export function GraphCanvas({ changes }: { changes?: Map<number, Change> }) {
  const doc = useDoc();
  const nodes = useNodes();
  const { picture, error: drawingError } = usePicture();
  const predicts = hidesLater(doc, "graph");
  const step = useStep("graph");
  const overlay = features.map((feature) => feature.overlay?.(doc)).find(Boolean);

  // The picture keeps to the old step until the new one's environment arrives, and draws once.
  const built = useMemo(
    () => step.value && { ...momentOf(doc.stepAt("graph") ?? 0, step.value), predicts },
    [step.value, doc.field(PREDICTS).value],
  );
  const stage = useMemo(() => {
    const compared = changes && { ...finishedMoment(changes), step: Infinity };
    const moment = compared ?? (built && overlay ? overlaid(built, overlay) : built);
    return nodes && picture && moment && <Stage nodes={nodes} picture={picture} moment={moment} />;
  }, [nodes, picture, built, overlay, changes]);
  const error = step.error ?? drawingError;
  return (
    <div class="graph-frame">
      {error ? <p class="message">{error}</p> : stage}
      {!error && picture && !predicts && <Minimap picture={picture} />}
      {!error && picture && <Zoom />}
    </div>
  );
}
