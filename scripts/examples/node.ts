import { execFileSync } from "node:child_process";
import { closeSync, mkdtempSync, openSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** By way of a file, because V8 can lose the tail of its output on a pipe. */
export function outputOf(node: string, args: string[], input: string): string {
  const folder = mkdtempSync(join(tmpdir(), "borescope-"));
  const file = openSync(join(folder, "output"), "w");
  try {
    execFileSync(node, args, { input, stdio: ["pipe", file, "inherit"] });
    return readFileSync(join(folder, "output"), "utf8");
  } finally {
    closeSync(file);
    rmSync(folder, { recursive: true });
  }
}

/** Such as `13.6`. */
export function releaseOf(node: string): string {
  return outputOf(node, ["-p", "process.versions.v8"], "").split(".", 2).join(".");
}
