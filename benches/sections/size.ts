import { readdirSync } from "node:fs";
import { join } from "node:path";
import { SITE } from "../../scripts/build/steps.ts";
import { withPage } from "../browser.ts";
import { firstLoad, gzippedSize } from "../first-load.ts";
import { figure, judged, printTable } from "../table.ts";

const AIMS = { first: 750_000, everything: 1_800_000 };

const kilobytes = (bytes: number) => `${figure(bytes / 1000)} KB`;

function total(title: string, sizes: number[], aim: number): string[] {
  const bytes = sizes.reduce((sum, size) => sum + size);
  return [`${title} (≤ ${kilobytes(aim)})`, judged(kilobytes(bytes), bytes <= aim)];
}

export async function size(): Promise<void> {
  const first = await withPage((page) => firstLoad(page, "./"));
  const assets = readdirSync(join(SITE, "assets")).map((file) => `assets/${file}`);
  const rows = [
    ...[...first].sort(([, a], [, b]) => b - a).map(([file, bytes]) => [file, kilobytes(bytes)]),
    total("The first picture", [...first.values()], AIMS.first),
    total("Everything", ["index.html", ...assets].map(gzippedSize), AIMS.everything),
  ];
  printTable("Size", ["File", "Gzipped"], rows);
}
