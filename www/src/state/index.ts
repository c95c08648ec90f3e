/** What tabs, panels and editors use. Reading a signal while rendering subscribes to it. */

export type { EdgeKind, GraphView, LoopValue, Pass } from "../../../link/scene.ts";
export { EDGE_KINDS } from "../../../link/scene.ts";
export { callEngine } from "../engine/calls.ts";
export { editListing } from "../input/edit.ts";
export { editSource, sourceEditable, sourceError } from "../input/javascript.ts";
export { cursorLine, goToLine, goToStep, stepAt, stepCount, tab } from "./cursor.ts";
export * from "./document.ts";
export { inputFailure, inspected, stale, warnings } from "./inspected.ts";
export { registerKeys } from "./keys.ts";
export * from "./marks.ts";
export * from "./names.ts";
export { call, type Query, useAtCursor, useQuery, useStep } from "./query.ts";
