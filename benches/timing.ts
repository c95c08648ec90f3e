/** One pass on one function: in wasm, natively, and in V8 itself. */

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { initSync, Workload } from "#engine/bench";
import { borrowing } from "../cli/library/engine.ts";
import { runUnits } from "../scripts/conformance/tracer.ts";
import { hostToolchain } from "../scripts/setup/rust.ts";
import type { Subject } from "./subjects.ts";
import { median } from "./table.ts";
import { timed } from "./turns.ts";

initSync({ module: readFileSync("build/bench/borescope_bg.wasm") });

const TIME_BUDGET_MS = 300;
const LEAST_RUNS = 3;

/** In milliseconds. */
export interface Timing {
  first: number;
  warm: number;
}

export function withWorkload<T>(listing: string, use: (workload: Workload) => T): T {
  return borrowing(new Workload(listing), use);
}

/** V8 optimizes wasm in the background, so rounds go on for as long as they get faster. */
export function warmInWasm({ listing }: Subject, pass: string): number {
  return withWorkload(listing, (workload) => {
    const round = () => {
      const [start, times] = [performance.now(), [] as number[]];
      while (times.length < LEAST_RUNS || performance.now() - start < TIME_BUDGET_MS) {
        times.push(timed(() => workload.run(pass)));
      }
      return median(times);
    };
    let [previous, latest] = [round(), round()];
    while (latest < 0.95 * previous) [previous, latest] = [latest, round()];
    return Math.min(previous, latest);
  });
}

/** In a new process, so it includes V8's lazy compilation of the wasm. */
export function firstInWasm({ listing }: Subject, pass: string): number {
  const args = ["--import", "tsx", "benches/first-run.ts", pass];
  return Number(execFileSync(process.execPath, args, { input: listing }));
}

let nativeProgram: string | undefined;

export function natively(
  { listing }: Pick<Subject, "listing">,
  pass: string,
): Timing & { best: number; bytes: number } {
  nativeProgram ??= buildNative();
  return JSON.parse(execFileSync(nativeProgram, [pass], { input: listing, encoding: "utf8" }));
}

function buildNative(): string {
  const args = [
    "bench",
    "--bench",
    "native",
    "--features=bench",
    "--no-run",
    "--message-format=json-render-diagnostics",
  ];
  const messages = execFileSync("cargo", args, {
    env: hostToolchain(),
    encoding: "utf8",
    stdio: ["ignore", "pipe", 2],
  });
  const artifacts: { executable?: string | null }[] = messages
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  return artifacts.find(({ executable }) => executable)?.executable ?? "";
}

/** The time in V8's graph builder, over so many compilations in one new process. */
export function inTurboFan(node: string, { source }: Subject, copies: number): number {
  const units = Array.from({ length: copies }, (_, id) => ({
    id: `${id}`,
    source: `/* ${id} */ ${source}`,
  }));
  const flags = ["--turbo-stats", "--no-use-osr", "--max-optimized-bytecode-size=100000000"];
  return runUnits(node, units, flags, (read) => {
    return Number(/V8\.TFBytecodeGraphBuilder +([\d.]+)/.exec(read("stdout"))?.[1]);
  });
}
