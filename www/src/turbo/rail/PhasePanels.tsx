import { useDoc } from "../../model/index.ts";
import { Panel } from "../../ui/index.ts";
import { traceOf } from "../state.ts";
import { ChangesPanel } from "./ChangesPanel.tsx";
import { InlinedPanel, Stack } from "./Sources.tsx";
import { TraceNodePanel } from "./TraceNodePanel.tsx";

export function PhasePanels() {
  const { node, places } = traceOf(useDoc());
  const source = node.value?.places ?? places.value;
  return (
    <>
      {node.value && <TraceNodePanel node={node.value} />}
      {source.length > 0 && (
        <Panel title="Its source">
          <Stack places={source} />
        </Panel>
      )}
      <ChangesPanel />
      <InlinedPanel />
    </>
  );
}
