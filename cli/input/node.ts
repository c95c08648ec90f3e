/** Source, through a real Node. */

import { Failure, LocatedFailure } from "../failure.ts";
import { JavaScriptError } from "../javascript/child.ts";
import { compile } from "../javascript/compile.ts";
import { Lines } from "../lines.ts";
import { complain } from "../output.ts";
import type { Settings } from "../program.ts";
import { select } from "../selection.ts";
import { type Input, located, refused } from "./input.ts";
import { openListing } from "./listing.ts";
import type { SourceFile } from "./source.ts";

export async function nodeInput(
  file: SourceFile & { node: string; typescript: boolean; optimized: boolean },
  settings: Settings,
): Promise<Input> {
  const { name, source, typescript } = file;
  const compiled = await compile(file).catch((thrown) => {
    if (!(thrown instanceof JavaScriptError)) throw thrown;
    const error = { ...thrown.place, severity: "error", message: thrown.message } as const;
    throw new LocatedFailure(located(name, Lines.ofJavaScript(source), error));
  });
  const all = openListing(
    compiled.dump,
    settings,
    (at) => `${name}: ${at.severity}: ${at.message}`,
  );
  if (all.entries.length !== compiled.functions.length) {
    throw new Failure(`a string in ${name} looks like a listing, so its bytecode cannot be split`);
  }
  for (const skipped of compiled.skipped) {
    if (![undefined, skipped.name, `:${skipped.line}`].includes(settings.function)) continue;
    const message = `V8 gave ${skipped.name || "a function"} no bytecode, since nothing can call it`;
    complain(`${name}:${skipped.line}: warning: ${message}`);
  }
  const entries = compiled.functions.map((each, index) => ({
    ...each,
    index,
    // The log has a function's own name, and only the listing has the inferred one.
    name: each.name || (all.entries[index]?.name ?? ""),
    isTopLevel: each.start === 0 && each.name === "",
  }));
  return {
    name,
    all,
    functions: select(entries, settings.function, name),
    javaScript: { source, kind: compiled.kind, typescript },
    explain: (failed, thrown) => refused(name, failed, thrown),
  };
}
