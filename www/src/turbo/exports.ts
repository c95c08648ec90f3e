import type { Doc, Format } from "../model/index.ts";
import { traceOf } from "./state.ts";

/** Of the phase in view. */
export function phaseExports(doc: Doc): Format[] {
  const { remote, shown, summary } = traceOf(doc);
  const [trace, { phase = 0, graph, lines } = {}] = [remote.value, shown.value];
  const name = summary.value?.phases[phase]?.shortName;
  if (!trace || !name || !(graph || lines)) return [];
  const format = (title: string, ending: string, use: string, make: Format["make"]): Format => ({
    title: `Phase as ${title}`,
    summary: `${name}, ${use}`,
    file: (subject) => `${subject}-${name.replace(/\W+/g, "_").slice(0, 60)}.${ending}`,
    make,
  });
  const printed = (kind: "text" | "json" | "dot") => () => trace.call("print", [phase, kind]);
  if (!graph) return [format("text", "txt", "as the command prints it", printed("text"))];
  return [
    format("JSON", "json", "as the command prints it", printed("json")),
    format("DOT", "dot", "for Graphviz", printed("dot")),
    format("SVG", "svg", "as a picture", () => trace.call("svg", [phase, graph.projection])),
  ];
}
