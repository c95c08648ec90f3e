/** How a file is compiled. It decides whether top-level variables are globals or context slots. */

import { readFileSync } from "node:fs";
import { dirname, extname, join, resolve } from "node:path";

export const KINDS = ["script", "commonjs", "module"] as const;
export type Kind = (typeof KINDS)[number];

export function isJavaScript(path: string): boolean {
  return /\.[cm]?js$/i.test(path);
}

/** The kind that a file's name or its package states. */
export function declaredKind(path: string): Kind | undefined {
  const extension = extname(path).toLowerCase();
  if (extension === ".mjs") return "module";
  if (extension === ".cjs") return "commonjs";
  return KINDS.find((kind) => kind === packageType(path));
}

/** The kinds to try, in order, on a source that states none. */
export function likelyKinds(source: string): readonly Kind[] {
  const usesCommonJs = /\brequire\s*\(|\bmodule\.exports\b|\bexports\.[\w$]/.test(source);
  return usesCommonJs ? ["commonjs", "module"] : KINDS;
}

function packageType(path: string): unknown {
  for (let at = resolve(path); at !== dirname(at); at = dirname(at)) {
    try {
      return JSON.parse(readFileSync(join(dirname(at), "package.json"), "utf8")).type;
    } catch {
      // The nearest package.json that can be read decides.
    }
  }
  return undefined;
}
