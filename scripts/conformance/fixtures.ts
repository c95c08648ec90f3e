import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Capture } from "./capture.ts";
import { turboFile } from "./turbo-file.ts";

/** Three files, whose common stem ends in `.osr12` for an OSR entry at offset 12. */
export function saveFixture(folder: string, prefix: string, capture: Capture): void {
  mkdirSync(folder, { recursive: true });
  const osr = capture.osr === undefined ? "" : `.osr${capture.osr}`;
  const stem = join(folder, `${prefix}-${capture.id}${osr}`);
  writeFileSync(`${stem}.listing.txt`, capture.listing);
  writeFileSync(`${stem}.liveness.txt`, capture.liveness);
  writeFileSync(`${stem}.turbo.json`, `${turboFile(capture.graph)}\n`);
}
