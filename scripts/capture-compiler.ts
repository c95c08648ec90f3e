// node scripts/run.js capture-compiler NODE...: records what each Node compiles the fixtures to.

import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { digestFile, digests, programs } from "./conformance/digests.ts";
import { printedByV8 } from "./conformance/printed.ts";

const nodes = process.argv.slice(2);
for (const node of nodes.length > 0 ? nodes : [process.execPath]) {
  const version = execFileSync(node, ["-p", "process.versions.v8"], { encoding: "utf8" });
  const release = version.split(".", 2).join(".");
  writeFileSync(
    digestFile(release),
    digests((optimize) => printedByV8(node, programs, optimize)),
  );
}
