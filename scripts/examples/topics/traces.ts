/** The lesson that is a turbo trace. `capture-traces` makes its file. */

import { readFileSync } from "node:fs";
import { TurboTrace } from "#engine";
import { sceneOfTrace } from "../../../link/trace-source.ts";
import "../engine.ts";
import type { Remark, Topic } from "../lesson.ts";

const FILE = "turbo-total";
const trace = new TurboTrace(readFileSync(`www/examples/traces/${FILE}.json`, "utf8"));
const scene = sceneOfTrace(trace.program(), trace.subject());
const nodes: { id: number; opcode: string }[] = JSON.parse(trace.print(0, "json")).nodes;
const addition = nodes.find(({ opcode }) => opcode === "SpeculativeSmallIntegerAdd");

/** A note on a phase, whose text must match `shows`. */
const phase = (name: string, shows: RegExp, text: string): Remark => ({
  text,
  pin() {
    const occurrence = trace.phaseNamed(name);
    if (!shows.test(trace.print(occurrence, "text"))) throw new Error(`${name} lacks ${shows}`);
    return { pass: "phases", offset: -1, occurrence };
  },
});

export default {
  order: 70,
  title: "Turbo traces",
  lessons: [
    {
      name: "phases",
      title: "An addition, phase by phase",
      summary: "A real turbo trace, from bytecode to machine code",
      scene: {
        ...scene,
        extras: {
          ...scene.extras,
          // A trace has no bytecode to run for what was inlined.
          call: "(globalThis.price = (item) => item.cents), total([{ cents: 250 }, { cents: 1999 }])",
          traceExample: FILE,
          traceNode: { phase: 0, number: addition?.id },
        },
      },
      notes: [
        phase(
          "BytecodeGraphBuilder",
          /SpeculativeSmallIntegerAdd/,
          "This is V8's own graph of total. The selected node is the + that adds each price. Move the slider, and the selection follows it.",
        ),
        phase(
          "Inlining",
          /LoadField.*#cents/,
          "The call of price is gone. In its place are a check of the item's map and a plain load of cents.",
        ),
        phase(
          "SimplifiedLowering",
          /CheckedInt32Add/,
          "The speculation is now a machine addition with a check: if sum outgrows 32 bits, the function deoptimizes.",
        ),
        phase(
          "disassembly",
          /addl .*\n.* jo /,
          "In the end it is an addl, and a jo that leaves for a deoptimization exit.",
        ),
      ],
    },
  ],
} satisfies Topic;
