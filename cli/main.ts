#!/usr/bin/env node
import { CommanderError } from "commander";
import { defineCompile } from "./commands/compile.ts";
import { defineDeopts } from "./commands/deopts.ts";
import { defineDiff } from "./commands/diff.ts";
import { defineLink } from "./commands/link.ts";
import { definePhases } from "./commands/phases.ts";
import { defineReports } from "./commands/report.ts";
import { defineRun } from "./commands/run.ts";
import { defineServe } from "./commands/serve.ts";
import { defineTrace } from "./commands/trace.ts";
import { Failure } from "./failure.ts";
import { complain } from "./output.ts";
import { newProgram } from "./program.ts";

/** In the order of the help. */
const COMMANDS = [
  defineServe,
  defineCompile,
  defineRun,
  defineReports,
  defineTrace,
  defineDeopts,
  definePhases,
  defineDiff,
  defineLink,
];

const program = newProgram();
for (const define of COMMANDS) define(program);

try {
  await program.parseAsync();
} catch (thrown) {
  if (thrown instanceof CommanderError) {
    // Commander has printed the help, the version or what was wrong.
    process.exitCode = thrown.exitCode === 0 ? 0 : 2;
  } else if (thrown instanceof Failure) {
    complain(thrown.text);
    process.exitCode = thrown.status;
  } else {
    throw thrown;
  }
}
