/** The options of a run, which `run`, `graph --run` and `loops --run` share. */

import { execFileSync } from "node:child_process";
import { type Command, InvalidArgumentError } from "commander";
import { Failure, UsageError } from "../failure.ts";
import { reasonOf } from "../file.ts";
import { openInput } from "../input/open.ts";
import type { Options } from "../library/index.ts";
import type { Settings } from "../program.ts";

export interface RunSettings extends Settings {
  call?: string;
  /** By parameter, such as `a0`, the code of its value. */
  arg?: Record<string, string>;
  maxSteps?: number;
  maxSeconds?: number;
  newTarget?: string;
  optimize?: boolean;
  mode?: Options["mode"];
}

const MOST_ARGUMENTS = 1000;

export function withRunOptions(command: Command): Command {
  return command
    .option("--call <CODE>", "run this after the file, such as 'sum([1, 2], 2)'")
    .option("--arg <a0=10>", "a parameter's value; repeatable", addArgument)
    .option("--max-steps <N>", "stop the run after so many bytecodes", wholeNumber)
    .option("--max-seconds <N>", "stop the run after so long (default: 10)", seconds);
}

/** Only the built-in compiler's bytecode can run, so `--node` only picks the release. */
export function openRunnable(path: string, { node, ...settings }: RunSettings) {
  const v8 = settings.v8 ?? (node === undefined ? undefined : releaseOf(node));
  return openInput(path, { ...settings, v8 }, { needsFacts: true, expectsSource: true });
}

/** A parameter that is left out is undefined. */
export function argumentList(given: Record<string, string> = {}): string {
  const count = Math.max(0, ...Object.keys(given).map((name) => Number(name.slice(1)) + 1));
  if (count > MOST_ARGUMENTS) throw new UsageError(`--arg gives at most ${MOST_ARGUMENTS} values`);
  return Array.from({ length: count }, (_, at) => `(${given[`a${at}`] ?? "undefined"}\n)`).join();
}

function addArgument(given: string, earlier: Record<string, string> = {}) {
  const [, index, code] = /^a(\d{1,5})=(.*\S.*)$/s.exec(given) ?? [];
  if (index && code) return { ...earlier, [`a${Number(index)}`]: code };
  throw new InvalidArgumentError("It takes a parameter and a value, as in a0=10.");
}

function wholeNumber(given: string): number {
  if (Number.isSafeInteger(Number(given)) && Number(given) > 0) return Number(given);
  throw new InvalidArgumentError("It takes a whole number above 0.");
}

function seconds(given: string): number {
  if (Number(given) > 0) return Number(given);
  throw new InvalidArgumentError("It takes a number above 0.");
}

function releaseOf(node: string): string {
  try {
    const version = execFileSync(node, ["-p", "process.versions.v8"], { timeout: 30_000 });
    return `${version}`.split(".").slice(0, 2).join(".");
  } catch (thrown) {
    throw new Failure(`cannot run ${node}: ${reasonOf(thrown)}`);
  }
}
