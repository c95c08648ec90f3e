import { useLayoutEffect, useRef } from "preact/hooks";
import type { NodeDetails } from "#engine";
import { hidesLater, useDoc, useQuery } from "../../../model/index.ts";
import { Panel, RegisterChip } from "../../../ui/index.ts";
import { type Nodes, nodesOf } from "../../model/nodes.ts";
import { PlainNodes } from "../../plain/nodes.ts";
import { useNodes } from "../../plain/shown.ts";
import { NodeFeedback } from "../builder/Feedback.tsx";
import { Inputs, Uses } from "./Links.tsx";
import { SavedRegisters } from "./SavedRegisters.tsx";
import { useOriginLine } from "./useOriginLine.ts";
import "./node.css";

const SPECULATION = " Feedback chose it. On any other value it deoptimizes to the last Checkpoint.";

/** The selected node. */
export function NodePanel() {
  const doc = useDoc();
  const { hover, selection } = doc;
  const id = selection.value.node;
  const isWanted = id !== undefined || hover.value.node !== undefined;
  const shown = useNodes(isWanted, { anyInput: false });
  const isBookkeeping = id !== undefined && shown instanceof PlainNodes && !shown.isWorded(id);
  const graph = useQuery("graphNodes", isBookkeeping ? [] : undefined).value;
  const details = useQuery("nodeDetails", id === undefined ? undefined : [id]).value;
  const nodes = graph ? nodesOf(graph) : shown;
  useOriginLine(hover, nodes);
  useOriginLine(selection, nodes);
  if (!nodes || !details) return null;
  const isToCome = nodes.get(details.node).step > (doc.stepAt("graph") ?? 0);
  if (isToCome && hidesLater(doc, "graph")) return null;
  return (
    <Panel title="Node" look="node-panel" aside={`n${details.node} in B${details.block}`}>
      <Inspector nodes={nodes} details={details} />
    </Panel>
  );
}

function Inspector({ nodes, details }: { nodes: Nodes; details: NodeDetails }) {
  const doc = useDoc();
  const { goToStep, stepAt, tab } = doc;
  const row = nodes instanceof PlainNodes && nodes.text(details.node, stepAt("graph"));
  const hidesRest = hidesLater(doc, "graph");
  const node = nodes.get(details.node);
  const step = stepAt("graph") ?? 0;
  const goToOrigin = () => {
    tab.value = "graph";
    goToStep("graph", node.step);
  };
  const element = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    // It scrolls by itself in the rail, and with its dock under a narrow graph.
    for (const pane of [".panel", ".docked"]) element.current?.closest(pane)?.scrollTo(0, 0);
  }, [node.id]);
  const frame = row === false ? details.frameState : undefined;
  const saved = frame && (
    <SavedRegisters key={node.id} nodes={nodes} frame={frame} owner={node.id} />
  );
  const isState = frame?.node === node.id;
  return (
    <div ref={element} class="node-facts node-inspector">
      <h3 class="code" aria-live="polite">
        {row || details.title}
      </h3>
      {isState && saved}
      <NodeFeedback line={node.line} />
      <p>
        {row && `In V8’s notation, ${node.opcode}. `}
        {details.meaning}
        {node.family === "speculative" && SPECULATION}
      </p>
      <p class="muted">
        {node.step > step ? "Not built yet. It is made at " : "Made at "}
        <button type="button" class="link" onClick={goToOrigin}>
          step {node.step + 1}
        </button>
        {details.origin && `, for ${details.origin}`}.
        {!node.reached && " End never reaches it, so V8’s traces leave it out."}
      </p>
      <dl>
        {node.standsFor && (
          <div>
            <dt>Made for</dt>
            <dd>
              <RegisterChip register={node.standsFor} />
            </dd>
          </div>
        )}
        <Inputs
          nodes={nodes}
          id={node.id}
          step={step}
          hidesLater={hidesRest}
          hidesControl={row !== false}
        />
        <Uses
          nodes={nodes}
          id={node.id}
          step={step}
          hidesLater={hidesRest}
          hidesControl={row !== false}
        />
      </dl>
      {!isState && saved}
    </div>
  );
}
