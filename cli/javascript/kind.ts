/** How Node would compile a file, which decides whether its top-level variables are globals. */

import { existsSync, readFileSync, realpathSync } from "node:fs";
import { basename, dirname, extname, join } from "node:path";
import { Failure, messageOf } from "../failure.ts";

export const KINDS = ["script", "commonjs", "module"] as const;
export type Kind = (typeof KINDS)[number];

/** Node tries these in turn on a file that states no kind. */
export const UNSTATED_KINDS: readonly Kind[] = ["commonjs", "module"];

export function isJavaScript(path: string, text: string): boolean {
  return /\.[cm]?[jt]s$/i.test(path) || /^#!.*\bnode(js)?\b/.test(text);
}

export function isTypeScript(path: string): boolean {
  return /\.[cm]?ts$/i.test(path);
}

/** The kind that a file's name or its package states. */
export function declaredKind(path: string): Kind | undefined {
  if (path === "-") return undefined;
  const real = realpathSync(path);
  const extension = extname(real).toLowerCase();
  if (extension === ".mjs" || extension === ".mts") return "module";
  if (extension === ".cjs" || extension === ".cts") return "commonjs";
  const type = packageType(dirname(real));
  return UNSTATED_KINDS.find((kind) => kind === type);
}

function packageType(folder: string): unknown {
  // A package without a manifest does not take its consumer's.
  if (basename(folder) === "node_modules") return undefined;
  const manifest = join(folder, "package.json");
  if (!existsSync(manifest)) {
    return dirname(folder) === folder ? undefined : packageType(dirname(folder));
  }
  try {
    return JSON.parse(new TextDecoder().decode(readFileSync(manifest)))?.type;
  } catch (thrown) {
    throw new Failure(`cannot read ${manifest}: ${messageOf(thrown)}. Mend it, or give --kind`);
  }
}
