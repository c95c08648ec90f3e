/** The folder that `trace --out` writes. */

import { mkdirSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Failure } from "../failure.ts";
import { readText, reasonOf } from "../file.ts";
import type { TraceFile } from "./record.ts";

const TRACE_FILE = /^(deopts\.txt|v8\.log|turbo-.*\.json)$/;

export function isFolder(path: string): boolean {
  return statSync(path, { throwIfNoEntry: false })?.isDirectory() ?? false;
}

/** Makes the folder before the program runs, so that a run is not lost for want of it. */
export function prepareFolder(folder: string): void {
  try {
    mkdirSync(folder, { recursive: true });
  } catch (thrown) {
    throw new Failure(`cannot make ${folder}: ${reasonOf(thrown)}`);
  }
  const names = readdirSync(folder);
  const theirs = names.find((name) => TRACE_FILE.test(name));
  if (theirs && !(names.includes("deopts.txt") && names.includes("v8.log"))) {
    throw new Failure(`${folder} has a ${theirs} that is not from borescope trace; choose another`);
  }
}

/** Replaces an earlier trace, whose turbo files would pass for this one's. */
export function writeFolder(folder: string, files: TraceFile[]): void {
  try {
    for (const name of traceFiles(folder)) rmSync(join(folder, name));
    for (const { name, text } of files) writeFileSync(join(folder, name), text);
  } catch (thrown) {
    throw new Failure(`cannot write in ${folder}: ${reasonOf(thrown)}`);
  }
}

export async function readFolder(folder: string): Promise<TraceFile[]> {
  const names = traceFiles(folder);
  if (names.length === 0) throw new Failure(`${folder} is a directory, and holds no trace`);
  return Promise.all(
    names.map(async (name) => ({ name, text: await readText(join(folder, name)) })),
  );
}

function traceFiles(folder: string): string[] {
  return readdirSync(folder).filter((name) => TRACE_FILE.test(name));
}
