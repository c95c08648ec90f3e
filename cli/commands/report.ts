/** The commands that print something for each function of one file. */

import { type Command, Option } from "commander";
import { UsageError } from "../failure.ts";
import { openInput } from "../input/open.ts";
import type { Format, Request } from "../library/index.ts";
import { loopArguments, withGraphOptions } from "../options.ts";
import { complain } from "../output.ts";
import { settingsOf } from "../program.ts";
import { feedbackOfRun } from "../run/feedback.ts";
import { openRunnable, type RunSettings, withRunOptions } from "../run/options.ts";
import { type InputFunction, inSourceOrder, title } from "../selection.ts";
import { printOutcome } from "./outcome.ts";
import { printPhase } from "./phases.ts";

export function defineReports(program: Command): void {
  const define = (name: Request["command"], description: string, formats?: Format[]) =>
    program
      .command(`${name} <FILE>`)
      .description(description)
      .action((path, { phase }, command) => {
        const call = callOf(name, settingsOf(command, formats));
        return phase === undefined ? report(path, call) : printPhase(path, phase, call);
      });

  define("list", "the functions, with their indexes and lines");
  define("optimize", "the register optimizer's output").addOption(
    new Option("--mode <MODE>", "as V8 emits it, or with fewer transfers").choices(["v8", "best"]),
  );
  define("liveness", "the live registers at each instruction");
  const drawings: Format[] = ["turbolizer", "dot", "svg"];
  const graph = define(
    "graph",
    `TurboFan's first graph; also --format ${drawings.join("|")}`,
    drawings,
  );
  for (const command of [graph, define("loops", "induction variables and trip counts")]) {
    withGraphOptions(command).option("--run", "with the feedback that running the file collects");
    withRunOptions(command);
  }
  graph.addOption(
    new Option(
      "--phase <NAME>",
      "of a --trace-turbo file, the graph as V8 had it after this phase",
    ).conflicts("run"),
  );
}

type Call = RunSettings & Request & { run?: boolean };

function callOf(command: Request["command"], settings: RunSettings & { run?: boolean }): Call {
  const { run, call, arg, maxSteps, maxSeconds } = settings;
  const isLoops = command === "loops";
  if (!run && (call ?? maxSteps ?? maxSeconds ?? (isLoops ? undefined : arg)) !== undefined) {
    throw new UsageError("that option is for a run, so it needs --run");
  }
  if (call !== undefined && arg && !isLoops) {
    throw new UsageError("--call has the arguments in it, so it takes no --arg");
  }
  if (!isLoops) return { ...settings, command };
  return { ...settings, command, arguments: loopArguments(arg, run && call === undefined) };
}

async function report(path: string, call: Call): Promise<void> {
  const { command, format } = call;
  const input = await (call.run
    ? openRunnable(path, call)
    : openInput(path, call, { optimized: command !== "optimize" }));
  const feedback = call.run ? await feedbackOfRun(input, call) : undefined;
  const count = input.functions.length;
  if (count > 1 && (format === "svg" || format === "turbolizer")) {
    complain(`borescope: warning: printing ${count} documents; choose one with --function`);
  }
  for (const each of inSourceOrder(input.functions)) {
    const { name, index, line } = each;
    await printOutcome({
      identity: { name, index, line },
      format,
      produce: () => {
        const request = { ...input.options, ...call, ...feedback?.get(index) };
        const result = input.all.print(index, request, format);
        return format === "text" ? headed(command, each, result) : result;
      },
      explain: (thrown) => input.explain(each, thrown),
    });
  }
}

function headed(command: Request["command"], each: InputFunction, result: string): string {
  // The optimizer's output is a listing, with a header of its own.
  if (command === "optimize") return `${result.trimEnd()}\n\n`;
  if (command === "list") return `${title(each).padEnd(36)} ${`:${each.line}`.padEnd(8)} ${result}`;
  return `${title(each)}, line ${each.line}\n${result.trimEnd()}\n\n`;
}
