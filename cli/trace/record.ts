/** Runs the user's program under a real Node, and collects what V8 wrote about it. */

import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, rmSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { constants } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { Failure } from "../failure.ts";
import { reasonOf } from "../file.ts";
import { scratchFolder } from "../scratch.ts";
import { trimJournal } from "./trim.ts";

const PRELOAD = fileURLToPath(new URL("preload.cjs", import.meta.url));
/** What the preload has V8 print, up to the next event. */
const PRELOADS_CODE = /^kind = REGEXP\r?\nname = borescope\.\r?\n(?:(?!\[).*\r?\n)*/gm;

export interface TraceFile {
  name: string;
  text: string;
}

export interface Recording {
  status: number;
  /** `deopts.txt`, `v8.log`, and any turbo traces. */
  files: TraceFile[];
}

export interface Program {
  node: string;
  path: string;
  arguments: string[];
  /** The function whose turbo traces are wanted. */
  turbo: string | undefined;
}

export async function record(program: Program): Promise<Recording> {
  const folder = scratchFolder();
  const signals = ["SIGINT", "SIGTERM", "SIGHUP"] as const;
  // Stopping the program is how a server's trace ends. A terminal sends Ctrl-C to it too.
  const forward = (signal: NodeJS.Signals): void => {
    if (signal !== "SIGINT" || !process.stdin.isTTY) child.kill(signal);
  };
  for (const signal of signals) process.on(signal, forward);
  const child = spawn(
    program.node,
    [...flags(folder, program.turbo), resolve(program.path), ...program.arguments],
    { stdio: "inherit" },
  );
  try {
    const [code, signal] = await once(child, "close").catch((thrown) => {
      throw new Failure(`cannot run ${program.node}: ${reasonOf(thrown)}`);
    });
    const status = code ?? 128 + constants.signals[signal as NodeJS.Signals];
    return { status, files: await collect(folder) };
  } finally {
    rmSync(folder, { recursive: true, force: true });
    for (const signal of signals) process.off(signal, forward);
  }
}

function flags(folder: string, turbo: string | undefined): string[] {
  const turboFlags = [
    `--trace-turbo-filter=${turbo}`,
    `--trace-turbo-path=${folder}`,
    `--trace-turbo-cfg-file=${join(folder, "turbo.cfg")}`,
    // A background compilation may be dropped, which leaves a trace with no phase.
    "--no-concurrent-recompilation",
  ];
  return [
    "--trace-deopt-verbose",
    "--redirect-code-traces",
    `--redirect-code-traces-to=${join(folder, "deopts.txt")}`,
    ...["code", "deopt", "feedback-vector", "ic", "maps"].map((events) => `--log-${events}`),
    `--logfile=${join(folder, "v8.log")}`,
    ...(turbo === undefined ? [] : turboFlags),
    "--require",
    PRELOAD,
  ];
}

async function collect(folder: string): Promise<TraceFile[]> {
  const names = readdirSync(folder).sort();
  const matching = (pattern: RegExp) => names.filter((name) => pattern.test(name));
  const read = (name: string) => readFile(join(folder, name), "utf8");
  const joined = async (parts: Promise<string>[]) => (await Promise.all(parts)).join("");
  const journals = matching(/v8\.log$/).map((name) => trimJournal(join(folder, name)));
  const logs = matching(/^deopts.*\.txt$/).map(async (name) =>
    (await read(name)).replace(PRELOADS_CODE, ""),
  );
  const files = [
    { name: "deopts.txt", text: joined(logs) },
    { name: "v8.log", text: joined(journals) },
    ...matching(/^turbo-.*\.json$/).map((name) => ({ name, text: read(name) })),
  ];
  return Promise.all(files.map(async ({ name, text }) => ({ name, text: await text })));
}
