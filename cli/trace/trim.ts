/**
 * Cuts `v8.log` to what explains its deoptimizations. Most of it is about Node's own start, and
 * about maps that no optimized code met. A `skipped,N` row stands for what was cut.
 */

import { createReadStream } from "node:fs";
import { createInterface } from "node:readline";

/** The rows that describe the code of the `code-creation` before them. */
const ABOUT_CODE = ["code-source-info", "code-disassemble", "feedback-vector"];

async function* rowsOf(path: string): AsyncGenerator<{ row: string; fields: string[] }> {
  for await (const row of createInterface({ input: createReadStream(path) })) {
    yield { row, fields: row.split(",", 9) };
  }
}

/** The files and lines where code gave up. */
async function deoptimized(path: string) {
  const [files, lines] = [new Set<string>(), new Set<string>()];
  for await (const { fields } of rowsOf(path)) {
    const chain = fields[0] === "code-deopt" ? (fields[7] ?? "") : "";
    for (const [, file = "", line = ""] of chain.matchAll(/<(?!node:)(.*?):(\d+):\d+>/g)) {
      files.add(file);
      lines.add(line);
    }
  }
  return { files, lines };
}

export async function trimJournal(path: string): Promise<string> {
  const { files, lines } = await deoptimized(path);
  const isMiss = ([kind, , , line = ""]: string[]) => kind?.endsWith("IC") && lines.has(line);
  const maps = new Set<string | undefined>();
  for await (const { fields } of rowsOf(path)) if (isMiss(fields)) maps.add(fields[7]);

  const isWantedFile = (title = "") => [...files].some((file) => title.includes(` ${file}:`));
  let isWantedCode = false;
  const isWanted = (fields: string[]) => {
    const [kind = ""] = fields;
    if (kind === "code-creation") isWantedCode = isWantedFile(fields[6]);
    if (kind === "code-disassemble" && fields[2] !== "INTERPRETED_FUNCTION") return false;
    if (ABOUT_CODE.includes(kind)) return isWantedCode;
    // Any function may be the one that made a map.
    if (kind === "code-creation")
      return isWantedCode || /^(?!.* node:).*:\d+:\d+$/.test(fields[6] ?? "");
    if (kind === "script-source") return files.has(fields[2] ?? "");
    if (kind === "map-details") return maps.has(fields[2]);
    if (kind === "map") return maps.has(fields[4]);
    return ["v8-version", "code-deopt", "code-move"].includes(kind) || isMiss(fields);
  };

  const kept: string[] = [];
  let skipped = 0;
  for await (const { row, fields } of rowsOf(path)) {
    if (!isWanted(fields)) skipped += 1;
    else {
      kept.push(skipped > 0 ? `skipped,${skipped}\n${row}\n` : `${row}\n`);
      skipped = 0;
    }
  }
  return kept.join("");
}
