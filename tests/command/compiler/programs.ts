/** Random programs from grammar.txt. Some have early errors, and both compilers must refuse those. */

import { readFileSync } from "node:fs";
import type { Job } from "../../../scripts/conformance/printed.ts";

const KINDS = ["script", "script", "script", "script", "commonjs", "module"] as const;
const DEEPEST = 9;
const INHERITED = ["strict", "private", "module", "using"];

const GRAMMAR = new Map(
  readFileSync(new URL("grammar.txt", import.meta.url), "utf8")
    .replace(/^#.*/gm, "")
    .trim()
    .split(/\n(?=\w)/)
    .map((rule) => {
      const [, symbol, forms = ""] = /^(\w+)(.*)/s.exec(rule) ?? [];
      const parts = forms.split(/^ {2}---/m).map((part) => part.trim().split(/\s{2,}/));
      return [symbol, { shallow: parts[0] ?? [], deep: parts.at(-1) ?? [] }];
    }),
);

export function randomProgram(seed: number): Job {
  // Lehmer's generator. Small seeds begin alike, so they are spread out first.
  let state = (((seed + 1) * 2_654_435_761) % 2_147_483_646) + 1;
  const below = (limit: number) => {
    state = (state * 48_271) % 2_147_483_647;
    return state % limit;
  };
  const expand = (symbol: string, depth: number, flags: string[]): string => {
    const forms = GRAMMAR.get(symbol)?.[below(DEEPEST) < depth ? "deep" : "shallow"] ?? [];
    const choices = forms.filter((form) => isAllowed(form, flags));
    return (choices[below(choices.length)] ?? "")
      .replace(/^if:\S+ /, "")
      .replace(/@(\w+)(?:<([\w,-]+)>)?/g, (_, inner, changes) =>
        expand(inner, depth - 1, (changes?.split(",") ?? []).reduce(changed, flags)),
      );
  };
  const kind = KINDS[below(KINDS.length)] ?? "script";
  // Older releases refuse every program with `using`.
  const flags = below(5) === 0 ? ["using"] : [];
  return { kind, source: expand(kind, 5 + below(DEEPEST - 3), flags) };
}

function isAllowed(form: string, flags: string[]): boolean {
  const [, minus, flag] = /^if:(-?)(\w+)/.exec(form) ?? [];
  return flag === undefined || flags.includes(flag) === (minus === "");
}

function changed(flags: string[], change: string): string[] {
  if (change === "-all") return flags.filter((flag) => INHERITED.includes(flag));
  return change.startsWith("-")
    ? flags.filter((flag) => `-${flag}` !== change)
    : [...flags, change];
}
