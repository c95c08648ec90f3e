// The command and the ES module.

import { chmodSync, copyFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { build } from "esbuild";
import manifest from "../../package.json" with { type: "json" };
import { COMMAND } from "./steps.ts";

const DRIVER = "cli/javascript/driver.cjs";
const outdir = dirname(COMMAND);

await build({
  entryPoints: { borescope: "cli/main.ts", index: "cli/library/index.ts" },
  outdir,
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  target: "node20",
  external: ["#engine", ...Object.keys(manifest.dependencies)],
});
copyFileSync(DRIVER, join(outdir, basename(DRIVER)));
chmodSync(COMMAND, 0o755);
