// Runs before the traced program, in its main thread and in each worker.

const { subscribe } = require("node:diagnostics_channel");
const path = require("node:path");
const v8 = require("node:v8");
const { isMainThread, threadId } = require("node:worker_threads");

const FILE = "--redirect-code-traces-to=";
const main = process.execArgv.find((flag) => flag.startsWith(FILE))?.slice(FILE.length);

/**
 * Each thread empties the file when it first writes to it.
 * @param {number} thread
 */
function giveOwnFile(thread) {
  const own = main && path.join(path.dirname(main), `deopts-${thread}.txt`);
  if (own && !/\s/.test(own)) v8.setFlagsFromString(FILE + own);
}

if (isMainThread) {
  // Set only now, so that V8 does not disassemble all its builtins.
  v8.setFlagsFromString("--log-code-disassemble");
  // Likewise: at its start, V8 before 13 would announce this in the program's output.
  if (process.execArgv.some((flag) => flag.startsWith("--trace-turbo-filter="))) {
    v8.setFlagsFromString("--trace-turbo");
  }
} else giveOwnFile(threadId);

// A worker may deoptimize as it starts, before this script runs in it.
subscribe("worker_threads", (message) => {
  giveOwnFile(/** @type {{ worker: { threadId: number } }} */ (message).worker.threadId);
});

// A child that the program forks would inherit the flags, and write over these files.
process.execArgv.length = 0;
