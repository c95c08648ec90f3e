import { resolve } from "node:path";
import { unlessCurrent } from "./stamp.ts";
import { BINDINGS } from "./wasm.ts";

export const SITE = "dist/site";

export async function buildPage(): Promise<void> {
  const step = { name: "page", inputs: ["www", "vite.config.ts", BINDINGS], output: SITE };
  await unlessCurrent(step, async () => {
    const vite = await import("vite");
    await vite.build({ logLevel: "warn", build: { outDir: resolve(SITE), emptyOutDir: true } });
  });
}
