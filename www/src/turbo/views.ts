/** All that loads when the first trace is opened. */

import "./turbo.css";

export { Comparison } from "./Comparison.tsx";
export { followTrace } from "./follow.ts";
export { NoGenerator, PhasesAlone } from "./Incomplete.tsx";
export { openTrace } from "./open.ts";
export { PhasesTab } from "./PhasesTab.tsx";
export { PhasePanels } from "./rail/PhasePanels.tsx";
