/** Borescope's compiler against a real V8: the same functions, and the same files refused. */

import { Source, SourceError } from "../../cli/library/index.ts";
import {
  constantLine,
  frameLine,
  handlerLine,
  instructionLine,
  type Job,
  type Printed,
} from "./printed.ts";

/** As `printedByV8` gives it. A refusal is its message. */
export function printedByBorescope(
  { source, kind, typescript }: Job,
  v8: string,
  optimize: boolean,
): Printed[] | string {
  let file: Source;
  try {
    file = new Source(source, { kind, v8, typescript });
  } catch (thrown) {
    if (thrown instanceof SourceError) return thrown.message;
    throw thrown;
  }
  const functions = file.entries.map(({ index, name }) => {
    const report = file.run(index, {
      command: "compile",
      reads: optimize ? "listing" : "unoptimized",
    });
    const lines = [
      ...report.code.map(({ offset, mnemonic, operands, position }) =>
        instructionLine(offset, `${mnemonic} ${operands.join(", ")}`, position),
      ),
      ...report.constants.map((text, entry) => constantLine(entry, text)),
      ...report.handlers.map(handlerLine),
      frameLine(report.parameter_count, report.register_count),
    ];
    return { name, lines };
  });
  file.free();
  return functions;
}

/**
 * For each of V8's functions, how ours differs, or nothing if it does not. We also compile the
 * functions that V8 skips as dead, so each of V8's is looked for among all of ours.
 */
export function differences(theirs: Printed[], ours: Printed[]): (string | undefined)[] {
  const spare = new Map<string, Printed[]>();
  for (const each of ours) {
    const text = each.lines.join("\n");
    if (!spare.get(text)?.push(each)) spare.set(text, [each]);
  }
  const found = theirs.map(({ lines }) => spare.get(lines.join("\n"))?.pop());
  const unmatched = [...spare.values()].flat();
  return theirs.map(({ name, lines }, index) => {
    if (found[index]) return undefined;
    const nearest = unmatched.findIndex((each) => each.name === name);
    const [candidate] = unmatched.splice(Math.max(nearest, 0), 1);
    if (!candidate) return "we have no such function";
    const at = lines.findIndex((line, place) => line !== candidate.lines[place]);
    return `ours \`${candidate.lines[at]}\`, V8's \`${lines[at]}\``;
  });
}
