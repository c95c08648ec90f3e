// node scripts/run.js capture-listings NODE...
//
// Prints tests/fixtures/listing/sample.cjs with each Node given, and with the installed Chromium,
// into one file for each V8 release.

import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { outputOf, releaseOf } from "./examples/node.ts";
import { findChromium } from "./setup/chromium.ts";

const FOLDER = "tests/fixtures/listing";
const FLAGS = ["--no-lazy", "--print-bytecode", "--print-bytecode-filter=sample*"];
const SAMPLE = join(FOLDER, "sample.cjs");

for (const node of process.argv.slice(2)) {
  const release = releaseOf(node);
  writeFileSync(join(FOLDER, `v8-${release}.txt`), outputOf(node, [...FLAGS, SAMPLE], ""));
}

const scratch = mkdtempSync(join(tmpdir(), "borescope-"));
try {
  const page = join(scratch, "sample.html");
  writeFileSync(page, `<script>${readFileSync(SAMPLE, "utf8")}</script>`);
  const chromium = await findChromium();
  if (!chromium) throw new Error("Chromium is not installed.");
  const output = outputOf(
    chromium,
    [
      "--headless",
      "--no-sandbox",
      "--disable-background-networking",
      `--user-data-dir=${scratch}`,
      `--js-flags=${FLAGS.join(" ")}`,
      "--dump-dom",
      pathToFileURL(page).href,
    ],
    "",
  );
  writeFileSync(join(FOLDER, "chromium.txt"), output.slice(0, output.indexOf("<html>")));
} finally {
  rmSync(scratch, { recursive: true });
}
