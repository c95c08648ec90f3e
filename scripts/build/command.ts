// The command and the ES module.

import { chmodSync, copyFileSync } from "node:fs";
import { basename, dirname, join, posix } from "node:path";
import { build } from "esbuild";
import manifest from "../../package.json" with { type: "json" };
import { COMMAND } from "./steps.ts";

/** Other Nodes run these. */
const SCRIPTS = ["cli/javascript/driver.cjs", "cli/trace/preload.cjs"];
const outdir = dirname(COMMAND);

await build({
  entryPoints: {
    borescope: "cli/main.ts",
    index: "cli/library/index.ts",
    sandbox: "cli/run/child.ts",
  },
  outdir,
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  target: "node20",
  external: ["#engine", ...Object.keys(manifest.dependencies)],
});

// The sandbox evaluates this afresh in each realm.
await build({
  entryPoints: { realm: "host/realm/index.ts" },
  outdir,
  bundle: true,
  format: "iife",
  globalName: "realm",
  banner: { js: '"use strict";' },
  target: "node20",
});

// A browser cannot resolve `#engine`, so there it is named by its path in the package.
const ENGINE = posix.join("..", "..", manifest.imports["#engine"]);
await build({
  entryPoints: { browser: "cli/library/browser.ts" },
  outdir,
  bundle: true,
  format: "esm",
  target: "es2022",
  plugins: [
    {
      name: "engine",
      setup: (bundler) =>
        bundler.onResolve({ filter: /^#engine$/ }, () => ({ path: ENGINE, external: true })),
    },
  ],
});
for (const script of SCRIPTS) copyFileSync(script, join(outdir, basename(script)));
chmodSync(COMMAND, 0o755);
