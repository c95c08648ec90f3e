// The two builds of the engine: `#engine`, and `#engine/first`, which the page starts with.

import { cpSync } from "node:fs";
import { compileEngine, shrinkEngine } from "./wasm.ts";

const [WHOLE, FIRST] = ["build/wasm", "build/first"];

if (process.env.BORESCOPE_PROFILE === "quick") {
  compileEngine("quick", [], WHOLE);
  cpSync(WHOLE, FIRST, { recursive: true });
} else {
  compileEngine("wasm", [], WHOLE);
  const shrinking = shrinkEngine(WHOLE);
  compileEngine("wasm", ["--no-default-features"], FIRST);
  await Promise.all([shrinking, shrinkEngine(FIRST)]);
}
