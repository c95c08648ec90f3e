/** Runs an engine off the main thread. It holds objects by id, and knows none of their methods. */

import { getBOMEncoding, legacyHookDecode } from "@exodus/bytes/encoding-browser.js";
import { expose } from "comlink";
import type { Stage } from "./activity.ts";

export type Reply =
  | { kind: "value"; value: unknown }
  | { kind: "refused"; thrown: unknown }
  | { kind: "crashed"; message: string };

export interface Request {
  /** A method, a free function, a class to construct, or `Class.staticMethod`. */
  name: string;
  args: unknown[];
}

/** As an argument, it arrives as a function that the engine tells how far it is with this. */
export interface StageName {
  stageName: string;
}

/** With nothing, once a stage is over. */
type Report = (stage: Stage | undefined) => void;

/** What the request gives is kept under `id`. It is asked of `owner`, or else of the module. */
export interface Opening extends Request {
  id: number;
  owner: number | undefined;
}

/** It is asked of the object with this id, or else of the module. */
interface Question extends Request {
  target: number | undefined;
}

export interface Turn {
  /** How many of the openings succeeded. */
  opened: number;
  replies: Reply[];
}

export interface WorkerApi {
  start(module: WebAssembly.Module, report: Report): Promise<void>;
  /**
   * Opens objects, and replies to the first requests, and to none after one that fails. An opening
   * that fails gives the first reply.
   */
  call(openings: Opening[], requests: Question[]): Promise<Turn>;
  close(id: number): Reply;
}

interface Bindings {
  default(options: { module_or_path: WebAssembly.Module }): Promise<unknown>;
}

/** Free functions that every worker has beside its engine's. */
const OWN = {
  matches: (file: string | Uint8Array, pattern: RegExp) =>
    pattern.test(typeof file === "string" ? file : legacyHookDecode(file)),
};

/** After this long, the replies so far go back, and the page asks again for what it still wants. */
const TURN_MS = 8;

export function serve(engine: Bindings): void {
  const held = new Map<number, { free(): void }>();
  const functions = { ...engine, ...OWN };
  const targetOf = (id: number | undefined) => (id === undefined ? functions : held.get(id));
  let report: Report = () => {};

  const received = (it: unknown) => {
    if (it instanceof Blob) return contentOf(it, report);
    if (isStageName(it)) return (share: number) => report({ doing: it.stageName, share });
    return isHeld(it) ? held.get(it.heldAs) : it;
  };
  const answer = async (id: number | undefined, { name, args }: Request) => {
    const given = await Promise.all(args.map(received));
    const reply = attempt(() => invoke(targetOf(id), { name, args: given }));
    if (args.some(isStageName)) report(undefined);
    return reply;
  };

  expose({
    async start(module, reporter) {
      report = reporter;
      await engine.default({ module_or_path: module });
    },
    async call(openings, requests) {
      for (const [opened, opening] of openings.entries()) {
        const reply = await answer(opening.owner, opening);
        if (reply.kind !== "value") return { opened, replies: [reply] };
        held.set(opening.id, reply.value as { free(): void });
      }
      const [replies, end] = [[] as Reply[], performance.now() + TURN_MS];
      for (const request of requests) {
        const reply = await answer(request.target, request);
        replies.push(reply);
        if (reply.kind !== "value" || performance.now() > end) break;
      }
      return { opened: openings.length, replies };
    },
    close: (id) =>
      attempt(() => {
        held.get(id)?.free();
        held.delete(id);
      }),
  } satisfies WorkerApi);
}

/** The engine takes plain UTF-8 as it is. PowerShell's `>` writes UTF-16, with a byte order mark. */
async function contentOf(file: Blob, report: Report): Promise<string | Uint8Array> {
  const reader = new FileReader();
  reader.onprogress = ({ loaded }) =>
    report({ doing: "Reading the file", share: loaded / file.size });
  await new Promise((resolve) => {
    reader.onloadend = resolve;
    reader.readAsArrayBuffer(file);
  });
  report(undefined);
  if (reader.error) throw new Error("The file could not be read.");
  const bytes = new Uint8Array(reader.result as ArrayBuffer);
  return getBOMEncoding(bytes) ? legacyHookDecode(bytes) : bytes;
}

function isHeld(argument: unknown): argument is { heldAs: number } {
  return argument instanceof Object && "heldAs" in argument;
}

function isStageName(argument: unknown): argument is StageName {
  return argument instanceof Object && "stageName" in argument;
}

function attempt(work: () => unknown): Reply {
  try {
    return { kind: "value", value: work() };
  } catch (thrown) {
    // A panic traps and a stack overflow unwinds; after either, the engine's memory is suspect.
    const crashed = thrown instanceof WebAssembly.RuntimeError || thrown instanceof RangeError;
    return crashed ? { kind: "crashed", message: thrown.message } : { kind: "refused", thrown };
  }
}

function invoke(target: object | undefined, { name, args }: Request): unknown {
  const [first = "", method] = name.split(".");
  const member: unknown = target && Reflect.get(target, first);
  if (typeof member !== "function") throw new Error(`The engine has no ${name}.`);
  if (method) return invoke(member, { name: method, args });
  const isClass = /^[A-Z]/.test(first);
  return isClass ? Reflect.construct(member, args) : Reflect.apply(member, target, args);
}
