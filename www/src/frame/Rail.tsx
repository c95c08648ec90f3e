import { BuilderPanel } from "../rail/builder/BuilderPanel.tsx";
import { ComparisonPanel } from "../rail/builder/ComparisonPanel.tsx";
import { EnvironmentPanel } from "../rail/EnvironmentPanel.tsx";
import { LivePanel } from "../rail/LivePanel.tsx";
import { NodePanel } from "../rail/node/NodePanel.tsx";
import { SetsPanel } from "../rail/SetsPanel.tsx";
import { Guard } from "./Guard.tsx";

const PANELS = [ComparisonPanel, SetsPanel, LivePanel, EnvironmentPanel, BuilderPanel, NodePanel];

/** What each pass holds at the cursor. */
export function Rail() {
  return (
    <section class="rail" aria-label="State at the cursor">
      {PANELS.map((Shown, index) => (
        <Guard key={index}>
          <Shown />
        </Guard>
      ))}
    </section>
  );
}
