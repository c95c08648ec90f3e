/**
 * Runs a program in a worker of its own, and collects its log.
 *
 * The worker is made from a blob, because only such a worker inherits the page's content security
 * policy on a host that sends no headers.
 */

import type { RunEnding, RunRequest } from "#engine";
import { GRACE_MS } from "../../../../host/protocol.ts";
import type { Job, Report } from "./worker.ts";
import SandboxWorker from "./worker.ts?worker&inline";

export interface Finished {
  log: Uint8Array;
  ending?: RunEnding;
}

export interface Running {
  /** It always resolves, with the steps so far. */
  finished: Promise<Finished>;
  stop(): void;
}

export function startRun(request: RunRequest, module: WebAssembly.Module): Running {
  const worker = new SandboxWorker();
  const pieces: Uint8Array[] = [];
  let timer: ReturnType<typeof setTimeout> | undefined;
  let resolve: (finished: Finished) => void;
  const finished = new Promise<Finished>((settle) => {
    resolve = settle;
  });
  const end = (ending?: RunEnding) => {
    clearTimeout(timer);
    worker.terminate();
    resolve({ log: joined(pieces.splice(0)), ending });
  };
  worker.addEventListener("message", ({ data }: MessageEvent<Report>) => {
    if (data instanceof Uint8Array) pieces.push(data);
    else if (typeof data === "number") timer ??= setTimeout(end, data + GRACE_MS, "hung");
    else end();
  });
  worker.addEventListener("error", () => end("crashed"));
  worker.postMessage({ module, request } satisfies Job);
  return { finished, stop: () => end("stopped") };
}

function joined(pieces: Uint8Array[]): Uint8Array {
  const whole = new Uint8Array(pieces.reduce((length, piece) => length + piece.length, 0));
  pieces.reduce((offset, piece) => {
    whole.set(piece, offset);
    return offset + piece.length;
  }, 0);
  return whole;
}
