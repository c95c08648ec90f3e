import { chmodSync, copyFileSync } from "node:fs";
import { basename, join } from "node:path";
import { unlessCurrent } from "./stamp.ts";
import { BINDINGS, WASM } from "./wasm.ts";

const OUTPUT = "dist/node";
export const COMMAND = join(OUTPUT, "borescope.js");

export async function buildCommand(): Promise<void> {
  const step = { name: "command", inputs: ["cli", "package.json", BINDINGS], output: OUTPUT };
  await unlessCurrent(step, async () => {
    const esbuild = await import("esbuild");
    await esbuild.build({
      entryPoints: { borescope: "cli/main.ts" },
      outdir: OUTPUT,
      bundle: true,
      splitting: true,
      format: "esm",
      platform: "node",
      target: "node20",
      external: ["sirv"],
    });
    copyFileSync(WASM, join(OUTPUT, basename(WASM)));
    chmodSync(COMMAND, 0o755);
  });
}
