/** The compiler's check over files, and over checkouts of tc39/test262. */

import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { declaredKind, isTypeScript } from "../../cli/javascript/kind.ts";
import { borrowing } from "../../cli/library/engine.ts";
import { Source, SourceError } from "../../cli/library/index.ts";
import { differences, printedByBorescope } from "./compiler.ts";
import { type Job, printedByV8 } from "./printed.ts";
import { Tally } from "./tally.ts";

const FILES_PER_PROCESS = 400;

/** Syntax that is only proposed, which V8 has behind flags, if at all. */
const PROPOSALS = /^features:.*\b(decorators|import-defer|source-phase-imports)/m;

type Named = Job & { name: string };

/** Returns the percentage that passed each check. `every` and `match` choose among the files. */
export function measureCompiler(node: string, paths: string[], every: number, match: RegExp) {
  const v8 = execFileSync(node, ["-p", "process.versions.v8"], { encoding: "utf8" }).trim();
  const jobs = paths
    .flatMap((path) => (statSync(path).isDirectory() ? languageTests(path) : [fileJob(path)]))
    .filter(({ name }) => match.test(name))
    .filter((_, index) => index % every === 0);
  const judged = new Tally("compiler, files accepted or refused as by V8");
  const identical = [true, false].map((optimize) => ({
    optimize,
    tally: new Tally(`compiler, identical to V8 with the optimizer ${optimize ? "on" : "off"}`),
  }));

  for (let first = 0; first < jobs.length; first += FILES_PER_PROCESS) {
    const batch = jobs.slice(first, first + FILES_PER_PROCESS);
    for (const { optimize, tally } of identical) {
      const printed = printedByV8(node, batch, optimize);
      for (const [index, job] of batch.entries()) {
        const [theirs, ours] = [printed[index], printedByBorescope(job, v8, optimize)];
        const refusal = typeof ours === "string" ? ours : undefined;
        if (optimize) {
          judged.judge(job.name, () => (theirs ? refusal : refusal ? undefined : "V8 refuses it"));
        }
        const faults = differences(theirs ?? [], typeof ours === "string" ? [] : ours);
        for (const [at, fault] of faults.entries()) {
          tally.judge(`${job.name} ${theirs?.[at]?.name}`, () => fault);
        }
      }
    }
  }
  return [judged, ...identical.map(({ tally }) => tally)].map((tally) => tally.report());
}

/** A file that states no kind is a script, unless it is valid only as a module. */
function fileJob(path: string): Named {
  const [source, typescript] = [readFileSync(path, "utf8"), isTypeScript(path)];
  const kind = declaredKind(path) ?? (isModule(source, typescript) ? "module" : "script");
  return { name: basename(path), source, kind, typescript };
}

function isModule(source: string, typescript: boolean): boolean {
  try {
    return borrowing(new Source(source, { typescript }), ({ kind }) => kind === "module");
  } catch (thrown) {
    if (thrown instanceof SourceError) return false;
    throw thrown;
  }
}

function languageTests(checkout: string): Named[] {
  const folder = join(checkout, "test", "language");
  const names = readdirSync(folder, { recursive: true, encoding: "utf8" }).sort();
  return names.flatMap((name): Named[] => {
    if (!name.endsWith(".js") || name.includes("_FIXTURE")) return [];
    const text = readFileSync(join(folder, name), "utf8");
    if (PROPOSALS.test(text)) return [];
    const flags = /^flags:.*/m.exec(text)?.[0] ?? "";
    const source = flags.includes("onlyStrict") ? `"use strict";\n${text}` : text;
    return [{ name, source, kind: flags.includes("module") ? "module" : "script" }];
  });
}
