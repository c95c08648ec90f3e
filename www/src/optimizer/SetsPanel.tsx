/** The optimizer's equivalence sets just after the instruction at the cursor. */

import { useDoc, useStep } from "../model/index.ts";
import { Panel } from "../ui/index.ts";
import { Sets, SetsLegend } from "./Sets.tsx";

export function SetsPanel() {
  const { tab } = useDoc();
  const { value, error } = useStep("optimizer");
  return (
    <Panel title="Equivalence sets">
      {error !== undefined && <p class="message">Not optimized: {error}.</p>}
      {value && <Sets state={value.state} />}
      {value && tab.value !== "optimizer" && <SetsLegend />}
    </Panel>
  );
}
