import { readFileSync } from "node:fs";
import { BLANK_SCENE, type Scene } from "../../../link/scene.ts";
import { inspect } from "../engine.ts";
import type { Remark, Topic } from "../lesson.ts";

const optionsFor = (v8: string) => ({ ...BLANK_SCENE.options, reads: "optimized" as const, v8 });

/** The lesson's own source again, as its second side. */
function beside(name: string, functionIndex: number, v8: string): Partial<Scene> {
  const source = readFileSync(`www/examples/sources/${name}.js`, "utf8");
  return { input: "source", source, functionIndex, options: optionsFor(v8) };
}

/** A note on the first difference whose instructions, those of both sides, match `has`. */
const difference = (has: RegExp, text: string): Remark => ({
  text,
  pin(scene) {
    const other = { ...BLANK_SCENE, ...(scene.extras.other as Partial<Scene>) };
    const rows = inspect(scene).alignedDiff(inspect(other)).aligned?.rows ?? [];
    const runs = rows
      .map(({ first, second, differs }) =>
        differs ? `${first?.instruction} ${second?.instruction};` : "\n",
      )
      .join("")
      .split("\n");
    const occurrence = runs.filter(Boolean).findIndex((run) => has.test(run));
    if (occurrence < 0) throw new Error(`no difference has ${has}`);
    return { pass: "sides", offset: -1, occurrence };
  },
});

export default {
  order: 90,
  title: "Side by side",
  lessons: [
    {
      name: "for-against-of",
      title: "for against for…of",
      summary: "The same sum, by an index and by an iterator",
      call: "indexed([3, 1, 4])",
      scene: {
        options: optionsFor("13.6"),
        extras: {
          other: {
            ...beside("for-against-of", 1, "13.6"),
            extras: { call: "iterated([3, 1, 4])" },
          },
        },
      },
      notes: [
        difference(
          /GetIterator.*CallProperty0/,
          "for…of asks for an iterator, calls its next method each time round, and reads done and value from the result. The indexed loop only compares i with the length.",
        ),
        difference(
          /GetKeyedProperty/,
          "Here the indexed loop loads items[i]. The other side already has its item.",
        ),
        difference(
          /SetPendingMessage.*ReThrow/,
          "All this closes the iterator if the loop is left early. More bytecode need not mean slower code: that depends on what the optimizer can remove.",
        ),
      ],
    },
    {
      name: "releases",
      title: "Node 20 against Node 24",
      summary: "V8 learned to check a variable for the hole only once",
      call: "counter()(3)",
      scene: {
        functionIndex: 2,
        options: optionsFor("11.3"),
        extras: { other: { ...beside("releases", 2, "13.6"), extras: { call: "counter()(3)" } } },
      },
      notes: [
        difference(
          /^Star1.*ThrowReferenceErrorIfHole/,
          "bump might run before count is initialized, so both releases check it on the first read. Node 20 checks again before this store, and has to put the sum aside to do so.",
        ),
        difference(
          /^ThrowReferenceErrorIfHole/,
          "Node 24 remembers that count has been checked on this path, and leaves out the other four checks.",
        ),
      ],
    },
  ],
} satisfies Topic;
