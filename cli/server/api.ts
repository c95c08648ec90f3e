/** What the page may ask of the local Node. */

import { execFileSync } from "node:child_process";
import type { IncomingMessage } from "node:http";
import * as v from "valibot";
import { Failure } from "../failure.ts";
import { readAtMost, reasonOf, TooLarge } from "../file.ts";
import { JavaScriptError } from "../javascript/child.ts";
import { compile, MAX_SOURCE_BYTES } from "../javascript/compile.ts";
import { KINDS, type Kind } from "../javascript/kind.ts";
import { inSourceOrder } from "../selection.ts";
import type { TraceFile } from "../trace/record.ts";
import { Refusal } from "./guards.ts";

export type Route = (request: IncomingMessage, abandoned: AbortSignal) => Promise<unknown>;

export interface Status {
  node: string;
  v8: string;
}

export interface ServedFile {
  name: string;
  text: string;
  type: "listing" | "javascript";
  kind?: Kind | undefined;
}

interface Served {
  /** The Node that compiles. */
  node: string;
  file?: () => Promise<ServedFile>;
  trace?: TraceFile[];
}

/** Each holds its body in memory until it is answered. */
const MAX_HELD_REQUESTS = 4;

const CompileBody = v.object({
  source: v.string(),
  kind: v.optional(v.picklist(KINDS)),
  typescript: v.optional(v.boolean()),
});
type CompileBody = v.InferOutput<typeof CompileBody>;

export function apiRoutes({ node, file, trace = [] }: Served): Map<string, Route> {
  const status = versionsOf(node);
  // One compilation at a time, so that the limits on each also bound them all.
  let queue: Promise<unknown> = Promise.resolve();
  let held = 0;
  const compileRoute: Route = async (request, signal) => {
    if (held >= MAX_HELD_REQUESTS) throw new Refusal(429, "Too many compilations are waiting.");
    held += 1;
    try {
      const body = await readBody(request);
      const answer = queue.then(() => compileBothWays(node, body, signal));
      queue = answer.catch(() => undefined);
      return await answer;
    } finally {
      held -= 1;
    }
  };
  return new Map<string, Route>([
    ["GET /api/status", async () => status],
    ["GET /api/file", async () => (await file?.()) ?? null],
    ["GET /api/trace", async () => trace],
    ["POST /api/compile", compileRoute],
  ]);
}

function versionsOf(node: string): Status {
  try {
    const script = "JSON.stringify({ node: process.versions.node, v8: process.versions.v8 })";
    if (node === process.execPath) return { node: process.versions.node, v8: process.versions.v8 };
    return JSON.parse(execFileSync(node, ["-p", script], { encoding: "utf8", timeout: 30_000 }));
  } catch (thrown) {
    throw new Failure(`cannot run ${node}: ${reasonOf(thrown)}`);
  }
}

async function readBody(request: IncomingMessage): Promise<CompileBody> {
  try {
    const declared = Number(request.headers["content-length"]);
    if (declared > MAX_SOURCE_BYTES) throw new TooLarge(MAX_SOURCE_BYTES);
    // Left open, so that the refusal can still be sent.
    const body = await readAtMost(request.iterator({ destroyOnReturn: false }), MAX_SOURCE_BYTES);
    return v.parse(CompileBody, JSON.parse(body.toString()));
  } catch (thrown) {
    if (thrown instanceof TooLarge) throw new Refusal(413, `Not compiled: ${thrown.message}.`);
    throw new Refusal(400, 'Send JSON with a "source", and optionally "kind" and "typescript".');
  }
}

async function compileBothWays(node: string, body: CompileBody, signal: AbortSignal) {
  signal.throwIfAborted();
  try {
    const [optimized, unoptimized] = await Promise.all([
      compile({ ...body, node, signal, optimized: true }),
      compile({ ...body, node, signal, optimized: false }),
    ]);
    const functions = inSourceOrder(optimized.functions.map((each, index) => ({ ...each, index })));
    return {
      kind: optimized.kind,
      optimized: optimized.dump,
      unoptimized: unoptimized.dump,
      functions: functions.map(({ index, name, line }) => ({ index, name, line })),
      skipped: optimized.skipped.map(({ name, line }) => ({ name, line })),
    };
  } catch (thrown) {
    if (!(thrown instanceof JavaScriptError || thrown instanceof Failure)) throw thrown;
    const place = thrown instanceof JavaScriptError ? thrown.place : { line: 1, column: 1 };
    return { error: { message: thrown.message, ...place } };
  }
}
