import { readFileSync } from "node:fs";
import { DeoptFiles } from "#engine";
import "../engine.ts";
import type { Remark, Topic } from "../lesson.ts";

/** What `borescope trace --out` wrote for sources/deopts.js on Node 24, saved as /app/cart.js. */
const FOLDER = "www/examples/deopts/cart";

/** A note on the row whose first event's report matches `says`. */
const deopt = (says: RegExp, text: string): Remark => ({
  text,
  pin() {
    const log = ["deopts.txt", "v8.log"]
      .reduce(
        (files, name) => files.with(name, readFileSync(`${FOLDER}/${name}`, "utf8"), {}),
        new DeoptFiles(),
      )
      .read();
    const row = log.list().rows.findIndex(({ event }) => says.test(log.json(event, event + 1)));
    if (row < 0) throw new Error(`no deoptimization says ${says}`);
    return { pass: "deopts", offset: -1, occurrence: row };
  },
});

export default {
  order: 80,
  title: "Deoptimization",
  lessons: [
    {
      name: "deopts",
      title: "Three deoptimizations",
      summary: "A real run's log: a cold branch, an overflow and a new shape",
      scene: { kind: "commonjs", extras: { deoptExample: "cart", call: "total(usual, 50)" } },
      notes: [
        deopt(
          /Insufficient type feedback.*"instruction":"Sub/,
          "While total warmed up, no call had a coupon. So the optimized code has no subtraction, and the first coupon sends it back to the interpreter.",
        ),
        deopt(
          /overflow.*"variable":"sum","text":"2000000000"/,
          "sum had always been a small integer. The frame shows the values that the interpreter got back: sum is 2000000000, and as much again is to be added.",
        ),
        deopt(
          /wrong map.*"name":"price".*another order/,
          "This happened inside price, which was inlined in total. The last item has the same two properties in the other order, and to V8 that is another shape.",
        ),
      ],
    },
  ],
} satisfies Topic;
