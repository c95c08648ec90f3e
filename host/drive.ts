/** One run, from start to end, in whichever sandbox has loaded the engine and the realm. */

import * as bindings from "#engine";
import type { Engine } from "./protocol.ts";
import type { connect } from "./realm/index.ts";

export interface Sandbox {
  memory: WebAssembly.Memory;
  connect: typeof connect;
  /** Says how long the run may take, once it has been compiled. */
  begin(milliseconds: number): void;
  /** Takes a piece of the log. */
  send(buffer: ArrayBuffer, start: number, length: number): void;
  /** Calls back once every promise job has run. */
  afterJobs(next: () => void): void;
  /** The engine may serve another run only if it is sound. */
  end(isSound: boolean): void;
}

/**
 * Throws if the request cannot be read. It uses no promise, since the program may share this
 * realm's and have changed them.
 */
export function drive(request: bindings.RunRequest, sandbox: Sandbox): void {
  const { memory, send, afterJobs, end } = sandbox;
  sandbox.begin(bindings.prepareRun(request));
  const engine: Engine = {
    memory,
    operations: bindings.hostOperations(),
    reserve: bindings.reserveForRun,
    callback: bindings.callIntoRun,
    send: (address, length) => send(memory.buffer, address, length),
  };
  const host = sandbox.connect(engine, request.record === true, bindings.startRun);
  const proceed = () => {
    if (host.advance()) return afterJobs(proceed);
    const isSound = host.finish();
    if (isSound) bindings.releaseRun();
    end(isSound);
  };
  proceed();
}
