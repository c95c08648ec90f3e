/** What can be asked of a function, and the answers. These are also the command's JSON lines. */

import type {
  FunctionSummary,
  GraphReport,
  LivenessReport,
  LoopsReport,
  Mode,
  OptimizeReport,
} from "#engine";

export type {
  Diagnostic,
  DiffReport,
  DumpEntry,
  FunctionSummary,
  GraphReport,
  LivenessReport,
  LoopsReport,
  OptimizeReport,
} from "#engine";

export type Request =
  | { command: "list" }
  | { command: "optimize"; mode?: Mode }
  | { command: "liveness" }
  | { command: "graph"; osr?: number; newTarget?: string; extendedContexts?: boolean }
  | { command: "loops"; arguments?: Record<string, number | boolean> };

/** The last three are for `graph` only. */
export type Format = "text" | "json" | "turbolizer" | "dot" | "svg";

export interface Reports {
  list: FunctionSummary;
  optimize: OptimizeReport;
  liveness: LivenessReport;
  graph: GraphReport;
  loops: LoopsReport;
}
