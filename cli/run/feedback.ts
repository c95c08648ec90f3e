/** `--run`: the feedback of a run, for the commands that build a graph. */

import type { RunFeedback } from "#engine";
import { Failure } from "../failure.ts";
import type { Input } from "../input/input.ts";
import { inEngine } from "../library/engine.ts";
import { complain } from "../output.ts";
import type { RunSettings } from "./options.ts";
import { requestFor } from "./request.ts";
import { Sandbox } from "./sandbox.ts";

/** By index, for each chosen function. Standard output is left to the graph. */
export async function feedbackOfRun(
  input: Input,
  settings: RunSettings,
): Promise<Map<number, RunFeedback>> {
  const sandbox = new Sandbox();
  const run = await sandbox.read(requestFor(input, settings)).finally(() => sandbox.close());
  return inEngine(() => {
    const { output, notes, thrown, stopped } = run.summary();
    for (const { text } of output) complain(text);
    if (stopped) throw new Failure(`${input.name}: ${stopped}`);
    for (const note of notes) complain(`${input.name}: note: ${note}`);
    if (thrown) complain(`${input.name}: warning: the run ended by throwing ${thrown.text}`);
    const feedbackOf = (index: number) => run.feedback(input.javaScript ? index : 0);
    return new Map(input.functions.map(({ index }) => [index, feedbackOf(index)]));
  });
}
