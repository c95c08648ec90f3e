/** What loads with the first log. */

import "./deopts.css";

export { DeoptsTab, LogAlone } from "./DeoptsTab.tsx";
export { FramePanel } from "./FramePanel.tsx";
export { followLog } from "./follow.ts";
export { addToLog, openLog } from "./gather.ts";
