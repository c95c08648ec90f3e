/**
 * The command's sandbox: a process that runs each request in a fresh realm.
 *
 * Node's own code can leak an error of this outer realm into that one. So the process is started
 * with no way to make code from strings and with its intrinsics frozen, and such an error leads
 * nowhere.
 */

import { readFileSync, writeSync } from "node:fs";
import { createContext, Script } from "node:vm";
import { initSync, type RunRequest } from "#engine";
import { drive } from "../../host/drive.ts";
import type * as Realm from "../../host/realm/index.ts";
import { Frame, frame } from "./frames.ts";

const OUTPUT = 1;

const { memory } = initSync({
  module: readFileSync(new URL("borescope_bg.wasm", import.meta.resolve("#engine"))),
});
const realm = new Script(`${readFileSync(new URL("realm.js", import.meta.url), "utf8")};realm`);

/** Not through a stream, which would keep the last pieces if the process had to be killed. */
function write(kind: number, body?: Uint8Array | string): void {
  const bytes = frame(kind, body);
  for (let written = 0; written < bytes.length; ) written += writeSync(OUTPUT, bytes, written);
}

function run(request: RunRequest): void {
  const codeGeneration = { strings: false, wasm: false };
  const { connect }: typeof Realm = realm.runInContext(
    createContext(Object.create(null), { codeGeneration }),
  );
  drive(request, {
    memory,
    connect,
    begin: (milliseconds) => write(Frame.Begun, String(milliseconds)),
    send: (buffer, start, length) => write(Frame.Piece, new Uint8Array(buffer, start, length)),
    afterJobs: (next) => void setImmediate(next),
    end: (isSound) => write(isSound ? Frame.Ended : Frame.Spent),
  });
}

// A terminal sends Ctrl-C to both processes. The command ends this one, and knows why.
process.on("SIGINT", () => {});
process.on("unhandledRejection", () => {});
process.on("message", run);
process.on("disconnect", () => process.exit());
