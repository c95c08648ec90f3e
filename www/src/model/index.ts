/** What features use. Reading a signal or a field while rendering subscribes to it. */

export type { EdgeKind, GraphView, LoopValue, Scene } from "../../../link/scene.ts";
export { BLANK_SCENE, EDGE_KINDS } from "../../../link/scene.ts";
export { DocContext, perDoc, useDoc } from "./context.ts";
export { type Desk, desk } from "./desk.ts";
export { closeDialog, type Dialog, showDialog } from "./dialog.ts";
export { type Doc, openDoc } from "./doc.ts";
export { defineField, type Field } from "./fields.ts";
export { jsonExport } from "./formats.ts";
export type { Answer } from "./inspected.ts";
export { registerKeys } from "./keys.ts";
export { type Mark, marksLine, marksNode } from "./marks.ts";
export { inform, report } from "./notice.ts";
export { hidesLater, PREDICTS, unlessAheadOf } from "./predict.ts";
export { type Query, useAtCursor, useQuery, useStep } from "./query.ts";
export type { Feature, Format, GraphOverlay, Opener, Pane, Tallies } from "./registry.ts";
