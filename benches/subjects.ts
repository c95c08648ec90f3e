/** The functions that are measured: real ones from a library, and generated ones of any size. */

import { readFileSync } from "node:fs";
import { compile } from "../cli/javascript/compile.ts";
import { Listing } from "../cli/library/index.ts";
import { splitIntoUnits } from "../scripts/conformance/units.ts";

/** Each is a locked development dependency, so every machine measures the same functions. */
const LIBRARIES = [
  "node_modules/acorn/dist/acorn.js",
  "node_modules/@lezer/lr/dist/index.cjs",
  "node_modules/@codemirror/view/dist/index.cjs",
];

export interface Subject {
  name: string;
  /** An expression whose value is the function. */
  source: string;
  listing: string;
  nodes: number;
}

export interface Shape {
  loops: number;
  variables: number;
}

export class Subjects {
  /** The Node whose bytecode and TurboFan are measured. */
  readonly node: string;
  #real: Promise<Subject[]> | undefined;

  constructor(node: string) {
    this.node = node;
  }

  /** Real up to 2,000 nodes, and generated above that. */
  async ofAbout(nodes: number): Promise<Subject> {
    if (nodes > 2000) {
      const sample = await this.generated({ loops: 100, variables: 8 });
      return this.generated({ loops: Math.round((100 * nodes) / sample.nodes), variables: 8 });
    }
    this.#real ??= Promise.all(LIBRARIES.map((file) => this.#functionsOf(file))).then((all) =>
      all.flat(),
    );
    const distance = (subject: Subject) => Math.abs(subject.nodes - nodes);
    return (await this.#real).reduce((best, each) =>
      distance(each) < distance(best) ? each : best,
    );
  }

  /** A run of loops with branches and calls. Every variable is live from start to end. */
  async generated({ loops, variables }: Shape, optimized = true): Promise<Subject> {
    const names = Array.from({ length: variables }, (_, index) => `v${index}`);
    const body = Array.from({ length: loops }, (_, index) => {
      const [x, y] = [names[(2 * index) % variables], names[(2 * index + 1) % variables]];
      return `for (i = 0; i < n; i++) { if (a[i] > ${x}) ${y} = ${y} + f(a[i]); else ${x} ^= i; }`;
    });
    const source = `(function generated(a, n, f) {
let i, ${names.map((name) => `${name} = n`).join(", ")};
${body.join("\n")}
return f(${names.join(", ")});
})`;
    const { dump } = await compile({ node: this.node, source, kind: "script", optimized });
    return measured("generated", source, new Listing(dump), 1);
  }

  /** A loop that shifts its variables down by one, so that each pass over it learns of one more. */
  async shifting(variables: number): Promise<Subject> {
    const each = (write: (index: number) => string) =>
      Array.from({ length: variables }, (_, index) => write(index)).join("");
    const source = `(function shifting(next) {
var ${each((index) => `v${index} = 0, `)}v${variables} = 0;
while (next()) { ${each((index) => `v${index} = v${index + 1}; `)}v${variables} = next(); }
return v0;
})`;
    const { dump } = await compile({ node: this.node, source, kind: "script", optimized: false });
    return { name: "shifting", source, listing: new Listing(dump).text(1), nodes: 0 };
  }

  /** The units are compiled as one script, so each listing is of just what V8 is timed on. */
  async #functionsOf(file: string): Promise<Subject[]> {
    const units = splitIntoUnits(readFileSync(file, "utf8")).filter(({ id, source }) => {
      return (
        !id.endsWith("-anonymous") && source.length < 20_000 && !source.includes("$unit = class")
      );
    });
    const source = units.map((unit) => unit.source).join(";\n");
    const { dump, functions } = await compile({
      node: this.node,
      source,
      kind: "script",
      optimized: true,
    });
    const listing = new Listing(dump);
    const inOrder = [...functions.entries()].sort(([, a], [, b]) => a.start - b.start);
    let unitStart = 0;
    return units.map((unit) => {
      const copyStart = unitStart + unit.source.indexOf("var $unit");
      unitStart += `${unit.source};\n`.length;
      const [index = 0] =
        inOrder.find(([, { start, end }]) => start > copyStart && end > start) ?? [];
      return measured(unit.id.replace(/^\d+-/, ""), unit.source, listing, index);
    });
  }
}

function measured(name: string, source: string, listing: Listing, index: number): Subject {
  const { nodes } = listing.run(index, { command: "graph" });
  return { name, source, listing: listing.text(index), nodes: nodes.length };
}
