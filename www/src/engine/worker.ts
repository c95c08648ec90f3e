/** Runs the engine off the main thread. It holds objects by id, and knows none of their methods. */

import { expose } from "comlink";
import * as engine from "#engine/first";

export type Reply =
  | { kind: "value"; value: unknown }
  | { kind: "refused"; thrown: unknown }
  | { kind: "crashed"; message: string };

export interface Request {
  name: string;
  args: unknown[];
}

/** After this long, the replies so far go back, and the page asks again for what it still wants. */
const TURN_MS = 8;

const held = new Map<number, { free(): void }>();

function attempt(work: () => unknown): Reply {
  try {
    return { kind: "value", value: work() };
  } catch (thrown) {
    // A panic traps and a stack overflow unwinds; after either, the engine's memory is suspect.
    const crashed = thrown instanceof WebAssembly.RuntimeError || thrown instanceof RangeError;
    return crashed ? { kind: "crashed", message: thrown.message } : { kind: "refused", thrown };
  }
}

function invoke(target: object | undefined, name: string, args: unknown[]): unknown {
  const member: unknown = target && Reflect.get(target, name);
  if (typeof member !== "function") throw new Error(`The engine has no ${name}.`);
  return Reflect.apply(member, target, args);
}

/** Replies to the first requests, and to none after one that fails. */
function call(id: number | undefined, requests: Request[]): Reply[] {
  const target = id === undefined ? engine : held.get(id);
  const [replies, end] = [[] as Reply[], performance.now() + TURN_MS];
  for (const { name, args } of requests) {
    const reply = attempt(() => invoke(target, name, args));
    replies.push(reply);
    if (reply.kind !== "value" || performance.now() > end) break;
  }
  return replies;
}

const api = {
  start: (module: WebAssembly.Module) => engine.default({ module_or_path: module }).then(() => {}),
  openInspection: (id: number, text: string, options: engine.InspectionOptions) =>
    attempt(() => void held.set(id, engine.Inspection.open(text, options))),
  openDump: (id: number, text: string) => attempt(() => void held.set(id, new engine.Dump(text))),
  call,
  close: (id: number) =>
    attempt(() => {
      held.get(id)?.free();
      held.delete(id);
    }),
};

export type WorkerApi = typeof api;

expose(api);
