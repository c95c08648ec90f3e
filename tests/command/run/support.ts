import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { after } from "node:test";
import { checkRun, initSync, Run, type RunRequest, Script } from "#engine";
import { Sandbox } from "../../../cli/run/sandbox.ts";
import { COMMAND } from "../support.ts";

initSync({ module: readFileSync("build/wasm/borescope_bg.wasm") });
const sandbox = new Sandbox(join(dirname(COMMAND), "sandbox.js"));
after(() => sandbox.close());

export const RELEASES = ["11.3", "12.4", "13.6", "14.6"];
export const RUNNING_RELEASE = process.versions.v8.split(".").slice(0, 2).join(".");

export async function run(request: RunRequest): Promise<Run> {
  checkRun(request);
  const { log, ending } = await sandbox.run(request);
  return new Run(request, log, ending);
}

/** Of a script that is not recorded. */
export async function outcome(source: string, more: RunRequest = {}) {
  const finished = await run({ source, ...more });
  const summary = finished.summary();
  finished.free();
  const output = summary.output.map((line) => line.text);
  return { ...summary, output, thrown: summary.thrown?.text };
}

export function indexOf(name: string, source: string): number {
  return new Script(source, {}).functions().findIndex((each) => each.name === name);
}

export async function recorded(source: string, ...calls: string[]) {
  const finished = await run({ source, calls, record: true });
  const steps = Array.from({ length: finished.summary().steps }, (_, at) => finished.step(at));
  const find = (text: string, from = 0) => {
    const at = steps.findIndex((step, at) => at >= from && step.sentence.includes(text));
    if (at < 0)
      throw new Error(`no step says ${text}:\n${steps.map((it) => it.sentence).join("\n")}`);
    return at;
  };
  return { run: finished, steps, find, f: indexOf("f", source) };
}
