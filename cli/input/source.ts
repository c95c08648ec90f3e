/** Source, through the built-in compiler. */

import { Failure, LocatedFailure, messageOf, UsageError } from "../failure.ts";
import type { Kind } from "../javascript/kind.ts";
import { type Diagnostic, Source, SourceError } from "../library/index.ts";
import { Lines } from "../lines.ts";
import { complain } from "../output.ts";
import type { Settings } from "../program.ts";
import { select } from "../selection.ts";
import { type Input, located, refused } from "./input.ts";

export interface SourceFile {
  name: string;
  source: string;
  /** Undefined if nothing states it. */
  kind: Kind | undefined;
}

/** Such as "13.6". */
export function runningRelease(): string {
  return process.versions.v8.split(".").slice(0, 2).join(".");
}

export function sourceInput(file: SourceFile & { typescript: boolean }, settings: Settings): Input {
  const { name, source, kind, typescript } = file;
  const v8 = settings.v8 ?? nearestSourceRelease();
  const onWarning = ({ line, severity, message }: Diagnostic) =>
    complain(`${name}:${line}: ${severity}: ${message}`);
  let all: Source;
  try {
    const detectModule = kind === undefined;
    all = new Source(source, { kind: kind ?? "commonjs", detectModule, typescript, v8, onWarning });
  } catch (thrown) {
    if (thrown instanceof TypeError) throw new UsageError(`--v8: ${thrown.message}`);
    if (!(thrown instanceof SourceError)) throw new Failure(`${name}: ${messageOf(thrown)}`);
    const lines = Lines.ofJavaScript(source);
    throw new LocatedFailure(thrown.diagnostics.map((at) => located(name, lines, at)).join("\n"));
  }
  // Named and ordered as in the log of a real Node.
  const entries = all.entries.map((it) => ({
    ...it,
    name: it.logName ?? it.name,
    start: it.position,
  }));
  return {
    name,
    all,
    functions: select(entries, settings.function, name),
    javaScript: { source, kind: all.kind, typescript, v8 },
    explain: (failed, thrown) => refused(name, failed, thrown),
  };
}

function nearestSourceRelease(): string {
  const distance = (release: string) => Math.abs(Number(release) - Number(runningRelease()));
  return Source.releases().reduce((best, each) => (distance(each) < distance(best) ? each : best));
}
