import { createReadStream, statSync } from "node:fs";
import { getSystemErrorMap } from "node:util";
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { Failure, messageOf } from "./failure.ts";

export const MEGABYTE = 1024 * 1024;
export const MAX_FILE_BYTES = 256 * MEGABYTE;

export function displayName(path: string): string {
  return path === "-" ? "<stdin>" : path;
}

/** The text of a file, or of standard input for `-`. */
export async function readText(path: string): Promise<string> {
  try {
    if (path !== "-" && statSync(path).size > MAX_FILE_BYTES) throw new TooLarge(MAX_FILE_BYTES);
    const stream =
      path === "-" ? process.stdin : createReadStream(path, { highWaterMark: MEGABYTE });
    return legacyHookDecode(await readAtMost(stream, MAX_FILE_BYTES));
  } catch (thrown) {
    throw new Failure(`cannot read ${displayName(path)}: ${reasonOf(thrown)}`);
  }
}

export class TooLarge extends Error {
  constructor(limit: number) {
    super(`it is larger than the limit of ${limit / MEGABYTE} MB`);
  }
}

export async function readAtMost(stream: AsyncIterable<Buffer>, limit: number): Promise<Buffer> {
  const chunks = [];
  let size = 0;
  for await (const chunk of stream) {
    size += chunk.length;
    if (size > limit) throw new TooLarge(limit);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

/** "no such file or directory", without Node's code and system call. */
export function reasonOf(thrown: unknown): string {
  const { errno } = thrown as NodeJS.ErrnoException;
  return getSystemErrorMap().get(errno ?? 0)?.[1] ?? messageOf(thrown);
}
