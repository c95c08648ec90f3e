/** The phases of a turbo trace: their list, and for `graph --phase` any one of them. */

import type { Command } from "commander";
import { UsageError } from "../failure.ts";
import { displayName, readText } from "../file.ts";
import type { Request } from "../library/index.ts";
import { print } from "../output.ts";
import { type Settings, settingsOf } from "../program.ts";
import { askTrace, openTrace } from "../turbo.ts";

export function definePhases(program: Command): void {
  program
    .command("phases <TRACE.json>")
    .description("the phases of a --trace-turbo file")
    .action((path, _, command) => listPhases(path, settingsOf(command)));
}

async function listPhases(path: string, { format }: Settings): Promise<void> {
  const name = displayName(path);
  const trace = openTrace(name, await readText(path));
  for (const index of trace.summary().phases.keys()) {
    await print(askTrace(name, () => trace.printEntry(index, format)));
  }
}

export async function printPhase(path: string, phase: string, call: Settings & Request) {
  if ((call.osr ?? call.newTarget ?? call.extendedContexts) !== undefined) {
    throw new UsageError("--phase shows V8's own graph, so it takes no option of the builder");
  }
  const name = displayName(path);
  const trace = openTrace(name, await readText(path));
  await print(askTrace(name, () => trace.print(trace.phaseNamed(phase), call.format)));
}
