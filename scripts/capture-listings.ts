// node scripts/run.js capture-listings NODE...
//
// Prints tests/fixtures/listing/sample.cjs with each Node given, and with the installed Chromium,
// into one file for each V8 release. Chromium also prints flags.js, with its optional bytecodes on.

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

const OPTIONAL = [
  "--for-of-optimization",
  "--private-field-bytecodes",
  "--array-destructure-bytecode",
];
await captureChromium(SAMPLE, FLAGS, "chromium.txt");
await captureChromium(join(FOLDER, "flags.js"), [...FLAGS, ...OPTIONAL], "chromium-flags.txt");

async function captureChromium(script: string, flags: string[], into: string): Promise<void> {
  const chromium = await findChromium();
  if (!chromium) throw new Error("Chromium is not installed.");
  const scratch = mkdtempSync(join(tmpdir(), "borescope-"));
  try {
    const page = join(scratch, "sample.html");
    writeFileSync(page, `<script>${readFileSync(script, "utf8")}</script>`);
    const output = outputOf(
      chromium,
      [
        "--headless",
        "--no-sandbox",
        "--disable-background-networking",
        `--user-data-dir=${scratch}`,
        `--js-flags=${flags.join(" ")}`,
        "--dump-dom",
        pathToFileURL(page).href,
      ],
      "",
    );
    writeFileSync(join(FOLDER, into), output.slice(0, output.indexOf("<html>")));
  } finally {
    rmSync(scratch, { recursive: true });
  }
}
