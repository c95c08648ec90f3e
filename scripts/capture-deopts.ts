// node scripts/run.js capture-deopts NODE...: the logs of the programs in tests/fixtures/deopts.

import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { COMMAND } from "./build/steps.ts";
import { outputOf, releaseOf } from "./examples/node.ts";

const FIXTURES = "tests/fixtures/deopts";
/** The programs optimize by `%` calls, and a capture must not depend on a thread's timing. */
const FLAGS = ["--allow-natives-syntax", "--no-concurrent-recompilation"];

/** Without this machine's paths, and the stack frames that no reader uses. */
function trimmed(text: string): string {
  return text
    .replaceAll(resolve(FIXTURES), "/app")
    .replaceAll(resolve("."), "/borescope")
    .replace(/^ {4}0x.*\n/gm, "");
}

for (const node of process.argv.slice(2)) {
  const print = (...args: string[]) => outputOf(node, args, "");
  const folder = join(FIXTURES, releaseOf(node));
  mkdirSync(folder, { recursive: true });
  const save = (name: string, text: string) => writeFileSync(join(folder, name), trimmed(text));

  for (const name of ["cart", "kinds"]) {
    const program = join(FIXTURES, `${name}.js`);
    save(`${name}.short.txt`, print(...FLAGS, "--trace-deopt", program));
    save(`${name}.verbose.txt`, print(...FLAGS, "--trace-deopt-verbose", program));
  }
  const listings = ["total", "price"].map((name) =>
    print(...FLAGS, "--print-bytecode", `--print-bytecode-filter=${name}`, `${FIXTURES}/cart.js`),
  );
  save("cart.bytecode.txt", listings.join(""));

  const trace = ["trace", `${FIXTURES}/natives.js`, "--node", node, "--no-open", "--out", folder];
  execFileSync(process.execPath, [COMMAND, ...trace, "--", "./cart.js"], { stdio: "ignore" });
  for (const name of ["deopts.txt", "v8.log"]) save(name, readFileSync(join(folder, name), "utf8"));
}
