import { useDoc } from "../model/index.ts";
import { Legend } from "./controls/Legend.tsx";
import { Toolbar } from "./controls/Toolbar.tsx";
import { GraphCanvas } from "./GraphCanvas.tsx";
import { Facts } from "./plain/Facts.tsx";
import { isPlain, useNodes } from "./plain/shown.ts";
import { projectionOf } from "./projection.ts";

export function GraphTab() {
  const doc = useDoc();
  return (
    <div class="graph-tab">
      <Toolbar nodes={useNodes()} />
      <OsrNotice />
      <GraphCanvas />
      {isPlain(doc) ? <Facts /> : <Legend hasRows={projectionOf(doc).value === "blocks"} />}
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
