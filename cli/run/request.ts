/** From a file and the command line to what the sandbox is asked to run. */

import { checkRun, type RunRequest, runName } from "#engine";
import { Failure, LocatedFailure, messageOf, UsageError } from "../failure.ts";
import type { Input } from "../input/input.ts";
import { inEngine } from "../library/engine.ts";
import { ListingError, type Options } from "../library/index.ts";
import type { InputFunction } from "../selection.ts";
import { argumentList, type RunSettings } from "./options.ts";

/** With `callsFunction`, source's chosen function is called unless there is `--call`. */
export function requestFor(input: Input, settings: RunSettings, callsFunction = false): RunRequest {
  const { call, arg, maxSteps, maxSeconds, v8, newTarget, optimize, mode } = settings;
  const reads = optimize === false ? "unoptimized" : mode ? "optimized" : "listing";
  const options: Options = { ...input.options, v8, newTarget, mode, reads };
  const limits = { steps: maxSteps, seconds: maxSeconds };
  const calling = (name: string) => `${name}(${argumentList(arg)})`;
  if (input.javaScript) {
    const { source, ...sourceOptions } = input.javaScript;
    const isCalled = callsFunction || arg !== undefined;
    const code = call ?? (isCalled ? calling(nameOf(input)) : undefined);
    const calls = code === undefined ? [] : [code];
    return checked({ source, sourceOptions, options, calls, limits });
  }
  const chosen = onlyOne(input.functions, input.name);
  try {
    // Read in its place first, so that a fault has the file's own line.
    input.all.print(chosen.index, { command: "list" });
  } catch (thrown) {
    if (!(thrown instanceof ListingError)) throw thrown;
    throw new LocatedFailure(input.explain(chosen, thrown));
  }
  const listing = input.all.text(chosen.index);
  const calls = [call ?? calling(inEngine(() => runName(listing, options)))];
  return checked({ listing, options, calls, limits });
}

function checked(request: RunRequest): RunRequest {
  try {
    inEngine(() => checkRun(request));
    return request;
  } catch (thrown) {
    throw new (thrown instanceof TypeError ? UsageError : Failure)(messageOf(thrown));
  }
}

function nameOf({ functions, name: file }: Input): string {
  const inner = functions.filter((each) => !each.isTopLevel);
  const { name } = onlyOne(inner, file);
  if (name === "") throw new UsageError("the function has no name to call it by; give --call");
  return name;
}

function onlyOne(functions: InputFunction[], file: string): InputFunction {
  const [first, ...others] = functions;
  if (first && others.length === 0) return first;
  if (!first) throw new Failure(`${file} has no function to call`);
  throw new UsageError(`${file} has ${functions.length} functions; choose one with --function`);
}
