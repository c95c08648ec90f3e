/** A finished run. A worker of its own reads the log, so that closing it gives the memory back. */

import type { Run, RunSummary } from "#engine";
import { loadWholeEngine, type RemoteObject, wholeEngineThread } from "../../engine/index.ts";
import { startRun } from "../sandbox/index.ts";
import { type Plan, requestOf } from "./request.ts";

export interface Recording extends Plan {
  summary: RunSummary;
  /** What the search for a broken speculation covers. */
  scope: string;
  /** What a call names a listing's function by. */
  listingName: string | undefined;
  ask: RemoteObject<Run>["call"];
}

interface Endings {
  /** Ends the program, and keeps its steps so far. */
  stop: AbortSignal;
  /** Ends everything, now or once the recording is no longer wanted. */
  close: AbortSignal;
}

/** Throws if a call does not parse. */
export async function record(plan: Plan, { stop, close }: Endings): Promise<Recording> {
  close.throwIfAborted();
  const [request, thread] = [requestOf(plan), wholeEngineThread("Reading the run")];
  close.addEventListener("abort", () => thread.close());
  const { origin, options } = plan.subject;
  const [scope, listingName] = await Promise.all([
    thread.callFunction("runScope", [], close),
    origin.input === "listing"
      ? thread.callFunction("runName", [origin.text, options], close)
      : undefined,
    thread.callFunction("checkRun", [request], close),
  ]);

  const running = startRun(request, await loadWholeEngine());
  const ended = AbortSignal.any([stop, close]);
  if (ended.aborted) running.stop();
  else ended.addEventListener("abort", running.stop);
  const { log, ending } = await running.finished;

  const run = thread.object<Run>("Run", [request, log, ending]);
  // A closed thread would start again for a late question.
  const ask: Recording["ask"] = (method, args, abort) =>
    run.call(method, args, close.aborted ? close : abort);
  return { ...plan, scope, listingName, ask, summary: await ask("summary", []) };
}
