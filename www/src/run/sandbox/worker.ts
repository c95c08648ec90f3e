/**
 * The page's sandbox: a worker that serves one run, and whose only realm becomes the program's.
 *
 * The program cannot reach this worker's global object. If it ever did, it would find only built-ins.
 */

import { initSync, type RunRequest } from "#engine";
import { drive } from "../../../../host/drive.ts";
import { BUILT_INS } from "../../../../host/realm/global.ts";
import { connect } from "../../../../host/realm/index.ts";

export interface Job {
  module: WebAssembly.Module;
  request: RunRequest;
}

/** The time limit in milliseconds, a piece of the log, or that the run is over. */
export type Report = number | Uint8Array | "ended";

const post: (report: Report) => void = self.postMessage.bind(self);
const later = self.setTimeout.bind(self);

function stripGlobal(): void {
  const { getPrototypeOf, ownKeys, deleteProperty } = Reflect;
  const root = Object.prototype;
  for (let at: object | null = self; at && at !== root; at = getPrototypeOf(at)) {
    for (const key of ownKeys(at)) if (!BUILT_INS.includes(key as string)) deleteProperty(at, key);
  }
}

function serve({ data: { module, request } }: MessageEvent<Job>): void {
  drive(request, {
    memory: initSync({ module }).memory,
    connect(...connection) {
      const host = connect(...connection);
      stripGlobal();
      return host;
    },
    begin: post,
    send: (buffer, start, length) => post(new Uint8Array(new Uint8Array(buffer, start, length))),
    afterJobs: (next) => void later(next),
    end: () => post("ended"),
  });
}

self.addEventListener("message", serve, { once: true });
