import { chmodSync, copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import manifest from "../../package.json" with { type: "json" };
import { unlessCurrent } from "./stamp.ts";

const LIBRARY = "cli/library";
const DRIVER = "cli/javascript/driver.cjs";
const OUTPUT = "dist/node";
export const COMMAND = join(OUTPUT, "borescope.js");

export async function buildCommand(): Promise<void> {
  const step = { name: "command", inputs: ["cli", "www/src/link", "package.json"], output: OUTPUT };
  await unlessCurrent(step, async () => {
    const esbuild = await import("esbuild");
    await esbuild.build({
      entryPoints: { borescope: "cli/main.ts", index: `${LIBRARY}/index.ts` },
      outdir: OUTPUT,
      bundle: true,
      splitting: true,
      format: "esm",
      platform: "node",
      target: "node20",
      external: ["#engine", ...Object.keys(manifest.dependencies)],
    });
    copyFileSync(DRIVER, join(OUTPUT, basename(DRIVER)));
    chmodSync(COMMAND, 0o755);
    await declareLibrary();
  });
}

async function declareLibrary(): Promise<void> {
  const { default: ts } = await import("typescript");
  for (const name of ["index", "errors", "reports"]) {
    const source = readFileSync(join(LIBRARY, `${name}.ts`), "utf8");
    const declarations = ts.transpileDeclaration(source, {}).outputText;
    writeFileSync(join(OUTPUT, `${name}.d.ts`), declarations.replaceAll('.ts"', '.js"'));
  }
}
