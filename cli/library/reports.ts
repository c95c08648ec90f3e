/** What can be asked of a function, and the answers. These are also the command's JSON lines. */

import type {
  Command,
  FunctionSummary,
  GraphReport,
  LivenessReport,
  LoopsReport,
  OptimizeReport,
  Options,
} from "#engine";

export type {
  Diagnostic,
  DiffReport,
  DumpEntry,
  Format,
  FunctionSummary,
  GraphReport,
  LivenessReport,
  LoopsReport,
  OptimizeReport,
  Options,
  SourceFunction,
  SourceKind,
} from "#engine";

/** Every command takes every option, and uses those that bear on it. */
export type Request = Options &
  (
    | { command: Exclude<Command, "loops"> }
    | { command: "loops"; arguments?: Record<string, number | boolean> }
  );

export interface Reports {
  list: FunctionSummary;
  compile: OptimizeReport & { constants: string[] };
  optimize: OptimizeReport;
  liveness: LivenessReport;
  graph: GraphReport;
  loops: LoopsReport;
}
