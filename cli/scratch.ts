import { randomUUID } from "node:crypto";
import { mkdtempSync } from "node:fs";
import { type FileHandle, open, unlink } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Failure } from "./failure.ts";
import { reasonOf } from "./file.ts";

/** An open file with no name, so that nothing is left of it however the command ends. */
export async function scratchFile(): Promise<FileHandle> {
  const path = join(tmpdir(), `borescope-${randomUUID()}`);
  try {
    const file = await open(path, "wx+", 0o600);
    await unlink(path);
    return file;
  } catch (thrown) {
    throw unwritable(thrown);
  }
}

export function scratchFolder(): string {
  try {
    return mkdtempSync(join(tmpdir(), "borescope-"));
  } catch (thrown) {
    throw unwritable(thrown);
  }
}

function unwritable(thrown: unknown): Failure {
  return new Failure(`cannot write in the temporary folder ${tmpdir()}: ${reasonOf(thrown)}`);
}
