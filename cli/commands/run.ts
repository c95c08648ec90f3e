import { type Command, Option } from "commander";
import type { RunSummary } from "#engine";
import { UsageError } from "../failure.ts";
import { borrowing, inEngine } from "../library/engine.ts";
import { complain, print } from "../output.ts";
import { settingsOf } from "../program.ts";
import { openRunnable, type RunSettings, withRunOptions } from "../run/options.ts";
import { requestFor } from "../run/request.ts";
import { Sandbox } from "../run/sandbox.ts";
import { giveUpOnFile } from "./outcome.ts";

export function defineRun(program: Command): void {
  withRunOptions(program.command("run <FILE...>"))
    .description("interpret each file's bytecode, in a sandbox")
    .option("--no-optimize", "run the register optimizer's input")
    .addOption(
      new Option("--mode <MODE>", "run its output").choices(["v8", "best"]).conflicts("optimize"),
    )
    .action((files: string[], _, command) => runAll(files, settingsOf(command)));
}

async function runAll(files: string[], settings: RunSettings): Promise<void> {
  if (settings.call !== undefined && settings.arg) {
    throw new UsageError("--call has the arguments in it, so it takes no --arg");
  }
  const sandbox = new Sandbox();
  try {
    for (const file of files) {
      await run(file, settings, sandbox).catch((why) => giveUpOnFile(file, settings.format, why));
      if (sandbox.wasInterrupted) break;
    }
  } finally {
    sandbox.close();
  }
}

async function run(file: string, settings: RunSettings, sandbox: Sandbox): Promise<void> {
  const input = await openRunnable(file, settings);
  const request = requestFor(input, settings, settings.function !== undefined);
  input.all.free();
  const finished = await sandbox.read(request);
  const report = reportOf(inEngine(() => borrowing(finished, () => finished.summary())));
  const { output, result, thrown, error, notes } = report;

  if (settings.format === "json") await print(JSON.stringify({ file, ...report }));
  else {
    const lines = result === undefined ? output : [...output, result];
    if (lines.length > 0) await print(`${lines.join("\n")}\n`);
  }
  for (const note of notes ?? []) complain(`${input.name}: note: ${note}`);
  if (thrown !== undefined) complain(`${input.name}: Uncaught ${thrown}`);
  if (error !== undefined) complain(`${input.name}: error: ${error}`);
  if ((thrown ?? error) !== undefined) process.exitCode = 1;
}

function reportOf({ output, phases, thrown, stopped, notes, bytecodes }: RunSummary) {
  // A refusal that nothing caught says it all as the thrown error.
  const unsaid = notes.filter((note) => !`${thrown?.text}.`.endsWith(note));
  return {
    output: output.map((line) => line.text),
    result: thrown ? undefined : phases[1]?.result,
    thrown: thrown?.text,
    error: stopped,
    notes: unsaid.length > 0 ? unsaid : undefined,
    bytecodes,
  };
}
