import { useDoc, useQuery } from "../model/index.ts";
import { Legend } from "./controls/Legend.tsx";
import { Toolbar } from "./controls/Toolbar.tsx";
import { GraphCanvas } from "./GraphCanvas.tsx";
import { nodesOf } from "./model/nodes.ts";
import { projectionOf } from "./projection.ts";

export function GraphTab() {
  const graph = useQuery("graphNodes", [], { anyInput: true });
  return (
    <div class="graph-tab">
      <Toolbar nodes={graph.value && nodesOf(graph.value)} />
      <OsrNotice />
      <GraphCanvas />
      <Legend hasRows={projectionOf(useDoc()).value === "blocks"} />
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
