// Runs before the traced program, in its main thread and in each worker.

const { subscribe } = require("node:diagnostics_channel");
const path = require("node:path");
const v8 = require("node:v8");
const { isMainThread, threadId } = require("node:worker_threads");

const FILE = "--redirect-code-traces-to=";
const main = process.execArgv.find((flag) => flag.startsWith(FILE))?.slice(FILE.length);

/** V8 takes a flag's value only up to a space. */
const folder = main && !/\s/.test(main) ? path.dirname(main) : undefined;
let files = 0;

/** A thread takes the file that the flag names when it first writes, and empties it. */
function offerNewFile() {
  if (folder) v8.setFlagsFromString(FILE + path.join(folder, `deopts-${threadId}-${files++}.txt`));
}

/**
 * Makes this thread write now, so that it cannot later empty a file that another has filled. A
 * regular expression's code is the one thing that a script can have V8 print there at will.
 */
function takeFile() {
  v8.setFlagsFromString("--print-regexp-code");
  // Only a long subject has it compiled at once.
  /borescope./.test(" ".repeat(1000));
  v8.setFlagsFromString("--no-print-regexp-code");
}

if (!isMainThread) offerNewFile();
if (folder) takeFile();
offerNewFile();

if (isMainThread) {
  // Set only now, so that V8 does not disassemble all its builtins.
  v8.setFlagsFromString("--log-code-disassemble");
  // Likewise: at its start, V8 before 13 would announce this in the program's output.
  if (process.execArgv.some((flag) => flag.startsWith("--trace-turbo-filter="))) {
    v8.setFlagsFromString("--trace-turbo");
  }
}

// A worker may deoptimize before this script runs in it, which with its own `execArgv` is never.
subscribe("worker_threads", offerNewFile);

// A child that the program forks would inherit the flags, and write over these files.
process.execArgv.length = 0;
