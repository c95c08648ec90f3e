/** What stands in for the parts of the page that a trace cannot fill. */

import { useDoc } from "../model/index.ts";
import { OBSTACLE } from "./code.ts";
import { PhasesTab } from "./PhasesTab.tsx";
import { PhasePanels } from "./rail/PhasePanels.tsx";

export function NoGenerator() {
  return (
    <p class="message">
      {useDoc().field(OBSTACLE).value} To step through the generator, open the function’s whole
      file.
    </p>
  );
}

/** For a trace with no bytecode, and no source that compiles. */
export function PhasesAlone() {
  return (
    <div class="alone">
      <PhasesTab />
      <section class="rail" aria-label="State at the cursor">
        <PhasePanels />
      </section>
    </div>
  );
}
