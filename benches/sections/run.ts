/** The interpreter: recording a run, going to its steps, and running without a recording. */

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { __wbg_reset_state, initSync, Run, type RunRequest } from "#engine";
import { Sandbox } from "../../cli/run/sandbox.ts";
import { PROGRAMS } from "../programs.ts";
import type { Subjects } from "../subjects.ts";
import { figure, judged, ms, printTable, ratioAtMost } from "../table.ts";
import { bestOf, timed } from "../turns.ts";

const TARGETS = { milliseconds: 1000, megabytes: 100, step: 2, jitless: 30 };
const [LONG, SHORT] = [1_000_000, 50_000];
const TURNS = 3;
const RECORDING_TURNS = 7;
const STEPS_VISITED = 2000;
const LIMITS = { seconds: 600, megabytes: 1000 };
const ENGINE = { module: readFileSync("build/wasm/borescope_bg.wasm") };

/** Both sides time themselves, so neither counts starting up or parsing. */
const TIMED = `{
  const result = work(), start = Date.now();
  let rounds = 0;
  do work(), rounds++; while (Date.now() - start < 300);
  console.log(String((Date.now() - start) / rounds), String(result));
}`;

export async function run({ node }: Pick<Subjects, "node">): Promise<void> {
  initSync(ENGINE);
  await recording();
  await againstJitless(node);
}

async function recording(): Promise<void> {
  const sizes: Record<string, number> = {};
  const times = await bestOf(RECORDING_TURNS, async () => {
    const turn: Record<string, number> = {};
    for (const [name, source] of Object.entries(PROGRAMS)) {
      __wbg_reset_state();
      const { memory } = initSync(ENGINE);
      const start = performance.now();
      const { log } = await record(source, LONG);
      turn[name] = performance.now() - start;
      sizes[name] = (memory.buffer.byteLength + log.length) / 2 ** 20;
    }
    return turn;
  });
  const rows = [];
  for (const [name, source] of Object.entries(PROGRAMS)) {
    const [time = Number.NaN, megabytes = Number.NaN] = [times[name], sizes[name]];
    const runs = { long: await record(source, LONG), short: await record(source, SHORT) };
    const { long, short } = await bestOf(2 * TURNS, () => ({
      long: stepTime(runs.long.read),
      short: stepTime(runs.short.read),
    }));
    rows.push([
      name,
      judged(ms(time), time <= TARGETS.milliseconds),
      judged(`${figure(megabytes)} MB`, megabytes <= TARGETS.megabytes),
      ms(long),
      ratioAtMost(TARGETS.step, long / short),
    ]);
  }
  const targets = `≤ ${ms(TARGETS.milliseconds)}, ≤ ${TARGETS.megabytes} MB, a step ≤ ${TARGETS.step}×`;
  const header = ["Program", "Time", "Memory", "A step", `Against ${figure(SHORT)} bytecodes`];
  printTable(`Recording ${figure(LONG)} bytecodes (${targets})`, header, rows);
}

/** In a new sandbox, as the page does it. */
async function record(source: string, steps: number) {
  const calls = ["for (;;) work();"];
  const request: RunRequest = { source, calls, record: true, limits: { ...LIMITS, steps } };
  const sandbox = new Sandbox("dist/node/sandbox.js");
  const { log, ending } = await sandbox.run(request).finally(() => sandbox.close());
  const read = new Run(request, log, ending);
  assert.equal(read.summary().bytecodes, steps);
  return { log, read };
}

/** The mean, jumping about the whole run. */
function stepTime(read: Run): number {
  const { steps } = read.summary();
  const visitAll = () => {
    for (let i = 0; i < STEPS_VISITED; i++) read.step(Math.floor(((i * Math.SQRT2) % 1) * steps));
  };
  return timed(visitAll) / STEPS_VISITED;
}

async function againstJitless(node: string): Promise<void> {
  const rows = [];
  for (const [name, source] of Object.entries(PROGRAMS)) {
    const { ours, theirs } = await bestOf(TURNS, async () => {
      const [[ours, result], [theirs, expected]] = [await inOurs(source), inJitless(node, source)];
      assert.equal(result, expected);
      return { ours: Number(ours), theirs: Number(theirs) };
    });
    rows.push([name, ms(theirs), ms(ours), ratioAtMost(TARGETS.jitless, ours / theirs)]);
  }
  const header = ["Program", "node --jitless", "Borescope", "Ratio"];
  printTable(`Running without a recording (≤ ${TARGETS.jitless}×)`, header, rows);
}

async function inOurs(source: string): Promise<string[]> {
  const request = { source, calls: [TIMED], limits: LIMITS };
  const sandbox = new Sandbox("dist/node/sandbox.js");
  const { log, ending } = await sandbox.run(request).finally(() => sandbox.close());
  return new Run(request, log, ending).summary().output[0]?.text.split(" ") ?? [];
}

function inJitless(node: string, source: string): string[] {
  const script = `vm.runInThisContext("var exports = undefined, module = undefined;" + fs.readFileSync(0))`;
  const options = { input: `${source};${TIMED}`, encoding: "utf8", stdio: "pipe" } as const;
  return execFileSync(node, ["--jitless", "-e", script], options).trim().split(" ");
}
