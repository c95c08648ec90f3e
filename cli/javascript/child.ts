/** Runs the driver in a Node of its own, within limits of time and memory. */

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, open, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { Failure } from "../failure.ts";
import { MAX_FILE_BYTES, MEGABYTE, reasonOf } from "../file.ts";
import type { Place } from "../lines.ts";
import type { Kind } from "./kind.ts";

const DRIVER = fileURLToPath(new URL("driver.cjs", import.meta.url));
const TIME_LIMIT_SECONDS = 120;
const HEAP_LIMIT_MEGABYTES = 2048;

const FLAGS = [
  `--max-old-space-size=${HEAP_LIMIT_MEGABYTES}`,
  "--experimental-vm-modules",
  "--no-warnings",
  // V8's log, mixed into standard output, says which listings are the file's and where each starts.
  "--log-function-events",
  "--logfile=-",
  "--no-logfile-per-isolate",
];

export interface Job {
  node: string;
  source: string;
  kind: Kind;
  /** Whether V8's register optimizer is on, as it normally is. */
  optimized: boolean;
  signal?: AbortSignal | undefined;
}

export class JavaScriptError extends Error {
  readonly place: Place;

  constructor(message: string, place: Place) {
    super(message);
    this.place = place;
  }
}

/** What V8 prints and logs while it compiles the source. */
export async function runDriver(job: Job): Promise<string> {
  const folder = await mkdtemp(join(tmpdir(), "borescope-"));
  const [input, output] = [join(folder, "input.js"), join(folder, "output.txt")];
  // V8 drops output when a pipe is full, so it writes to a file.
  const stdout = await open(output, "w");
  try {
    await writeFile(input, job.source);
    await runNode(job, input, stdout.fd);
    if ((await stdout.stat()).size > MAX_FILE_BYTES) {
      throw new Failure(`the bytecode is larger than the limit of ${MAX_FILE_BYTES / MEGABYTE} MB`);
    }
    return await readFile(output, "utf8");
  } finally {
    await stdout.close();
    await rm(folder, { recursive: true, force: true });
  }
}

async function runNode(job: Job, input: string, stdout: number): Promise<void> {
  const optimizer = job.optimized ? "--ignition-reo" : "--no-ignition-reo";
  const child = spawn(job.node, [...FLAGS, optimizer, DRIVER, input, job.kind], {
    stdio: ["ignore", stdout, "pipe"],
    // NODE_OPTIONS can preload code.
    env: { ...process.env, NODE_OPTIONS: "" },
    killSignal: "SIGKILL",
    signal: job.signal,
  });
  // Unlike the `timeout` option's, this timer cannot keep the command alive if Node fails to start.
  setTimeout(() => child.kill("SIGKILL"), TIME_LIMIT_SECONDS * 1000).unref();
  let stderr = "";
  child.stderr?.setEncoding("utf8").on("data", (text) => {
    stderr += text;
  });
  const [status] = await once(child, "close").catch((thrown) => {
    throw new Failure(`cannot run ${job.node}: ${reasonOf(thrown)}`);
  });
  if (status === 0) return;
  if (child.killed) throw new Failure(`compiling took more than ${TIME_LIMIT_SECONDS} seconds`);
  throw errorIn(stderr, job.node);
}

function errorIn(stderr: string, node: string): Error {
  if (stderr.includes("bad option")) return new Failure(`${node} is too old: use Node 12 or later`);
  // Node prints the file and line, the line's text, carets if they fit, and then the error.
  const located =
    /^borescope-input:(\d+)\r?\n[^\n]*\n(?:([ \t]*)\^+)?.*?^(SyntaxError: [^\r\n]*)/ms;
  const [, line, indent = "", message] = located.exec(stderr) ?? [];
  if (message)
    return new JavaScriptError(message, { line: Number(line), column: indent.length + 1 });
  const reason = /^(?:\w*Error|FATAL ERROR): .*/m.exec(stderr)?.[0] ?? stderr.trim().slice(-200);
  return new Failure(`${node} could not compile it: ${reason || "it gave no reason"}`);
}
