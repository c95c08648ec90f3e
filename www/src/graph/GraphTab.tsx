import { useMemo } from "preact/hooks";
import { useDoc, useQuery, useStep } from "../model/index.ts";
import { Legend } from "./controls/Legend.tsx";
import { Minimap } from "./controls/Minimap.tsx";
import { Toolbar } from "./controls/Toolbar.tsx";
import { Zoom } from "./controls/Zoom.tsx";
import { momentOf } from "./model/moment.ts";
import { nodesOf } from "./model/nodes.ts";
import { pictureOf } from "./model/picture.ts";
import { projectionOf } from "./projection.ts";
import { Stage } from "./Stage.tsx";
import "./graph.css";
import "./draw/drawing.css";

export function GraphTab() {
  const doc = useDoc();
  const wanted = projectionOf(doc).value;
  const namesNode = typeof wanted === "object" && "neighbourhood" in wanted;
  const graph = useQuery("graphNodes", [], { anyInput: true });
  const drawing = useQuery("graphDrawing", [wanted], { anyInput: !namesNode });
  const step = useStep("graph");

  const nodes = graph.value && nodesOf(graph.value);
  const picture = drawing.value && pictureOf(drawing.value);
  // The picture keeps to the old step until the new one's environment arrives, and draws once.
  const moment = useMemo(
    () => step.value && momentOf(doc.stepAt("graph") ?? 0, step.value),
    [step.value],
  );
  const stage = useMemo(
    () => nodes && picture && moment && <Stage nodes={nodes} picture={picture} moment={moment} />,
    [nodes, picture, moment],
  );
  const error = step.error ?? graph.error ?? drawing.error;
  return (
    <div class="graph-tab">
      <Toolbar nodes={nodes} />
      <OsrNotice />
      <div class="graph-frame">
        {error ? <p class="message">{error}</p> : stage}
        {!error && picture && <Minimap picture={picture} />}
        {!error && picture && <Zoom />}
      </div>
      <Legend hasRows={wanted === "blocks"} />
    </div>
  );
}

function OsrNotice() {
  const { options, setOptions } = useDoc();
  const { osr } = options.value;
  if (osr === undefined) return null;
  return (
    <p class="graph-notice">
      Entered by on-stack replacement, at the JumpLoop at {osr}.{" "}
      <button type="button" class="link" onClick={() => setOptions({ osr: undefined })}>
        Build from the start
      </button>
    </p>
  );
}
