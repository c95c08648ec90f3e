/** Borescope's optimizer on V8's unoptimized bytecode, against V8's own optimized bytecode. */

import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { compile } from "../../cli/javascript/compile.ts";
import { declaredKind } from "../../cli/javascript/kind.ts";
import { Listing } from "../../cli/library/index.ts";
import { Tally } from "./tally.ts";

const INSTRUCTION = /^[^\n@]*0x[0-9a-f]+ @ +(\d+) : (?:[0-9a-f]{2} )+ *(\w+)/gm;

const isTransfer = ({ mnemonic }: { mnemonic: string }) => /^(Ldar|Star\d*|Mov)\b/.test(mnemonic);

/** Returns the percentage that passed each check. */
export async function measureOptimizer(node: string, files: string[]): Promise<number[]> {
  const identical = new Tally("optimizer, identical to V8");
  const placed = new Tally("optimizer, of those, at V8's byte offsets");
  const sound = {
    v8: new Tally("optimizer, equivalent to its input"),
    best: new Tally("best mode, equivalent to its input"),
  };
  const transfers = { v8: 0, best: 0 };

  for (const file of files) {
    const job = { node, source: readFileSync(file, "utf8"), kind: declaredKind(file) };
    const { dump, functions } = await compile({ ...job, optimized: false });
    const input = new Listing(dump);
    const theirs = new Listing((await compile({ ...job, optimized: true })).dump);

    for (const [index, { name, line }] of functions.entries()) {
      const subject = `${basename(file)}:${line} ${name}`;
      // The output is printed and read back, so that the printer is measured too.
      const judge = (mode: "v8" | "best", against: Listing) => {
        const { v8 } = input.run(index, { command: "list" });
        const ours = new Listing(input.print(index, { command: "optimize", mode }), { v8 });
        const comparison = ours.diff(0, against, index);
        ours.free();
        return comparison;
      };
      const ourCode = (mode: "v8" | "best") => input.run(index, { command: "optimize", mode }).code;
      const theirCode = Array.from(theirs.text(index).matchAll(INSTRUCTION), (match) => ({
        offset: Number(match[1]),
        mnemonic: match[2] ?? "",
      }));

      const same = identical.judge(subject, () => {
        const { verdict, at } = judge("v8", theirs);
        const places = at?.map(({ offset, instruction }) => `@${offset} ${instruction}`);
        return places && `${verdict}: ${places.join(" against V8's ")}`;
      });
      if (same) {
        placed.judge(subject, () => {
          const moved = ourCode("v8").find(({ offset }, at) => offset !== theirCode[at]?.offset);
          return moved && `${moved.mnemonic} is at ${moved.offset}`;
        });
      }
      for (const mode of ["v8", "best"] as const) {
        const equivalent = sound[mode].judge(subject, () => {
          const { verdict, reason } = judge(mode, input);
          return verdict === "different" ? `${reason}` : undefined;
        });
        if (mode === "v8" || !equivalent) continue;
        transfers.v8 += theirCode.filter(isTransfer).length;
        transfers.best += ourCode(mode).filter(isTransfer).length;
      }
    }
    input.free();
    theirs.free();
  }

  const shares = [identical, placed, sound.v8, sound.best].map((tally) => tally.report());
  const saved = (100 * (1 - transfers.best / transfers.v8)).toFixed(2);
  console.log(
    `best mode, transfers: ${transfers.best} against V8's ${transfers.v8} (${saved}% fewer)`,
  );
  return shares;
}
