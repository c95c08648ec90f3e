/** Runs the driver in a Node of its own, within limits of time and memory. */

import { spawn } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { onExit } from "signal-exit";
import { Failure } from "../failure.ts";
import { MAX_FILE_BYTES, MEGABYTE, reasonOf } from "../file.ts";
import type { Place } from "../lines.ts";
import { scratchFile } from "../scratch.ts";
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
  /** The Node strips its types first. */
  typescript?: boolean | undefined;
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
  // V8 drops output when a pipe is full, so it writes to a file.
  const stdout = await scratchFile();
  try {
    await runNode(job, stdout.fd);
    if ((await stdout.stat()).size > MAX_FILE_BYTES) {
      throw new Failure(`the bytecode is larger than the limit of ${MAX_FILE_BYTES / MEGABYTE} MB`);
    }
    return await text(stdout.createReadStream({ start: 0, autoClose: false }));
  } finally {
    await stdout.close();
  }
}

async function runNode(job: Job, stdout: number): Promise<void> {
  const optimizer = job.optimized ? "--ignition-reo" : "--no-ignition-reo";
  const language = job.typescript ? ["typescript"] : [];
  const kill = (): void => void child.kill("SIGKILL");
  // Before the child starts: a signal that nobody listens for would end this process alone.
  const [timer, release] = [setTimeout(kill, TIME_LIMIT_SECONDS * 1000), onExit(kill)];
  const child = spawn(job.node, [...FLAGS, optimizer, DRIVER, job.kind, ...language], {
    stdio: ["pipe", stdout, "pipe"],
    env: plainEnvironment(),
    killSignal: "SIGKILL",
    signal: job.signal,
  });
  // A Node that does not take its input says why in its exit status.
  child.stdin?.on("error", () => undefined).end(job.source);
  let stderr = "";
  child.stderr?.setEncoding("utf8").on("data", (text) => {
    stderr += text;
  });
  const [status] = await once(child, "close")
    .catch((thrown) => {
      throw new Failure(`cannot run ${job.node}: ${reasonOf(thrown)}`);
    })
    .finally(() => {
      clearTimeout(timer);
      release();
    });
  if (status === 0) return;
  if (child.killed) throw new Failure(`compiling took more than ${TIME_LIMIT_SECONDS} seconds`);
  throw errorIn(stderr, job.node);
}

/** Node's own variables can preload code, and change the bytecode. */
function plainEnvironment(): NodeJS.ProcessEnv {
  const others = Object.entries(process.env).filter(([name]) => !/^NODE_/i.test(name));
  // Node passes this one on to a child unless it is overridden.
  return { ...Object.fromEntries(others), NODE_V8_COVERAGE: "" };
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
