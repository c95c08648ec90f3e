/** The optimizer's equivalence sets just after the instruction at the cursor. */

import { tab, useStep } from "../state/index.ts";
import { Sets, SetsLegend } from "../tabs/optimizer/Sets.tsx";
import { Panel } from "../ui/index.ts";

export function SetsPanel() {
  const { value, error } = useStep("optimizer");
  return (
    <Panel title="Equivalence sets">
      {error !== undefined && <p class="message">Not optimized: {error}.</p>}
      {value && <Sets state={value.state} />}
      {value && tab.value !== "optimizer" && <SetsLegend />}
    </Panel>
  );
}
