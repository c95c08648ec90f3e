/** The commands that print something for each function of one file. */

import { type Command, Option } from "commander";
import { openInput } from "../input/open.ts";
import type { Format, Request } from "../library/index.ts";
import { addLoopArgument, withGraphOptions } from "../options.ts";
import { complain } from "../output.ts";
import { type Settings, settingsOf } from "../program.ts";
import { type InputFunction, inSourceOrder, title } from "../selection.ts";
import { printOutcome } from "./outcome.ts";
import { printPhase } from "./phases.ts";

export function defineReports(program: Command): void {
  const define = (name: Request["command"], description: string, formats?: Format[]) =>
    program
      .command(`${name} <FILE>`)
      .description(description)
      .action((path, { arg, phase }, command) => {
        const call = { ...settingsOf(command, formats), command: name, arguments: arg };
        return phase === undefined ? report(path, call) : printPhase(path, phase, call);
      });

  define("list", "the functions, with their indexes and lines");
  define("optimize", "the register optimizer's output").addOption(
    new Option("--mode <MODE>", "as V8 emits it, or with fewer transfers").choices(["v8", "best"]),
  );
  define("liveness", "the live registers at each instruction");
  const drawings: Format[] = ["turbolizer", "dot", "svg"];
  withGraphOptions(
    define("graph", `TurboFan's first graph; also --format ${drawings.join("|")}`, drawings),
  ).option("--phase <NAME>", "of a --trace-turbo file, the graph as V8 had it after this phase");
  withGraphOptions(define("loops", "induction variables and trip counts")).option(
    "--arg <a0=10>",
    "a parameter's value, a number or a Boolean; repeatable",
    addLoopArgument,
  );
}

async function report(path: string, call: Settings & Request): Promise<void> {
  const { command, format } = call;
  const input = await openInput(path, call, { optimized: command !== "optimize" });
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
        const result = input.all.print(index, { ...input.options, ...call }, format);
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
