import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** The trace of the function `name`, which `script` has V8 optimize. The script is `name.js` in it. */
export function turboTrace(node: string, script: string, name: string, flags: string[] = []) {
  const folder = mkdtempSync(join(tmpdir(), "borescope-"));
  const run = `vm.runInThisContext(fs.readFileSync(0, "utf8"), "${name}.js")`;
  const tracing = ["--trace-turbo", `--trace-turbo-filter=${name}`, "--allow-natives-syntax"];
  const atOnce = ["--no-maglev", "--no-concurrent-osr"];
  try {
    execFileSync(node, [...tracing, ...atOnce, ...flags, "-e", run], {
      cwd: folder,
      input: script,
    });
    const file = readdirSync(folder).find((file) => file.endsWith(".json"));
    if (!file) throw new Error(`${node} did not optimize ${name}`);
    return readFileSync(join(folder, file), "utf8");
  } finally {
    rmSync(folder, { recursive: true });
  }
}
