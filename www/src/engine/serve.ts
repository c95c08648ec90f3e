/** Runs an engine off the main thread. It holds objects by id, and knows none of their methods. */

import { expose } from "comlink";

export type Reply =
  | { kind: "value"; value: unknown }
  | { kind: "refused"; thrown: unknown }
  | { kind: "crashed"; message: string };

export interface Request {
  /** A method, a free function, a class to construct, or `Class.staticMethod`. */
  name: string;
  args: unknown[];
}

export interface WorkerApi {
  start(module: WebAssembly.Module): Promise<void>;
  /** Keeps what the request gives under `id`. It is asked of `owner`, or else of the module. */
  open(id: number, owner: number | undefined, request: Request): Reply;
  /** Replies to the first requests, and to none after one that fails. */
  call(id: number | undefined, requests: Request[]): Reply[];
  close(id: number): Reply;
}

interface Bindings {
  default(options: { module_or_path: WebAssembly.Module }): Promise<unknown>;
}

declare const FileReaderSync: new () => { readAsText(bytes: Blob): string };

/** After this long, the replies so far go back, and the page asks again for what it still wants. */
const TURN_MS = 8;

export function serve(engine: Bindings): void {
  const held = new Map<number, { free(): void }>();
  const targetOf = (id: number | undefined) => (id === undefined ? engine : held.get(id));
  expose({
    start: async (module) => void (await engine.default({ module_or_path: module })),
    open: (id, owner, request) =>
      attempt(() => void held.set(id, invoke(targetOf(owner), request) as { free(): void })),
    call(id, requests) {
      const [replies, end] = [[] as Reply[], performance.now() + TURN_MS];
      for (const { name, args } of requests) {
        const given = args.map((it) => (isHeld(it) ? held.get(it.heldAs) : it));
        const reply = attempt(() => invoke(targetOf(id), { name, args: given }));
        replies.push(reply);
        if (reply.kind !== "value" || performance.now() > end) break;
      }
      return replies;
    },
    close: (id) =>
      attempt(() => {
        held.get(id)?.free();
        held.delete(id);
      }),
  } satisfies WorkerApi);
}

function isHeld(argument: unknown): argument is { heldAs: number } {
  return argument instanceof Object && "heldAs" in argument;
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
  // A large file is decoded here, so that its text never passes through the page's thread.
  const given = args.map((it) => (it instanceof Blob ? new FileReaderSync().readAsText(it) : it));
  const isClass = /^[A-Z]/.test(first);
  return isClass ? Reflect.construct(member, given) : Reflect.apply(member, target, given);
}
