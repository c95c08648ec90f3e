/**
 * What each release of V8 compiles the programs in tests/fixtures/compiler to. A function is one
 * line: digests of its listing with the register optimizer on and off, and its name.
 */

import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { extname, join } from "node:path";
import type { Job, Printed } from "./printed.ts";

export const FIXTURES = "tests/fixtures/compiler";

const KINDS: Record<string, Job["kind"]> = {
  ".js": "script",
  ".cjs": "commonjs",
  ".mjs": "module",
};

export const programs = readdirSync(FIXTURES)
  .sort()
  .flatMap((name) => {
    const kind = KINDS[extname(name)];
    return kind ? [{ name, kind, source: readFileSync(join(FIXTURES, name), "utf8") }] : [];
  });

export const digestFile = (release: string) => join(FIXTURES, `v8-${release}.txt`);

/** `print` gives each program's functions, or anything else if it is refused. */
export function digests(print: (optimize: boolean) => (Printed[] | string | undefined)[]): string {
  const [on, off] = [print(true), print(false)];
  const digest = (printed: Printed | string | undefined) =>
    typeof printed === "object" &&
    createHash("sha256").update(printed.lines.join("\n")).digest("hex").slice(0, 12);
  const sections = programs.map(({ name }, program) => {
    const functions = on[program];
    if (!Array.isArray(functions)) return `${name}: refused\n`;
    const line = (each: Printed, index: number) =>
      `  ${digest(each)} ${digest(off[program]?.[index])} ${each.name}`.trimEnd();
    // Some releases do not compile a function that the fixtures call `skipped`.
    const lines = functions.map(line).filter((it) => !it.endsWith(" skipped"));
    return `${name}\n${lines.join("\n")}\n`;
  });
  return sections.join("");
}
