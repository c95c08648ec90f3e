/** What the page may ask of the local Node. */

import type { IncomingMessage } from "node:http";
import * as v from "valibot";
import { Failure } from "../failure.ts";
import { readAtMost, TooLarge } from "../file.ts";
import { JavaScriptError } from "../javascript/child.ts";
import { compile, MAX_SOURCE_BYTES } from "../javascript/compile.ts";
import { KINDS, type Kind } from "../javascript/kind.ts";
import { inSourceOrder } from "../selection.ts";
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
  /** The Node that compiles, and its versions. */
  node: string;
  status: Status;
  file: (() => Promise<ServedFile>) | undefined;
}

/** Each holds its body in memory until it is answered. */
const MAX_HELD_REQUESTS = 4;

const CompileBody = v.object({ source: v.string(), kind: v.optional(v.picklist(KINDS)) });
type CompileBody = v.InferOutput<typeof CompileBody>;

export function apiRoutes({ node, status, file }: Served): Map<string, Route> {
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
    ["POST /api/compile", compileRoute],
  ]);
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
    throw new Refusal(400, 'Send JSON with a "source", and optionally a "kind".');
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
