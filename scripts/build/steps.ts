/** Each step is a Wireit script in package.json, which skips it if its inputs have not changed. */

import { run } from "../setup/process.ts";

export const STEPS = ["wasm", "command", "types", "page"];

export const COMMAND = "dist/node/borescope.js";
export const SITE = "dist/site";

export function build({ dev = false, steps = STEPS } = {}): void {
  const env = {
    ...process.env,
    BORESCOPE_PROFILE: dev ? "quick" : "wasm",
    // Its cache would keep a copy of every engine ever built.
    WIREIT_CACHE: "none",
    WIREIT_LOGGER: "simple",
  };
  for (const step of steps) run(`npm run --silent build:${step}`, [], { env, shell: true });
}
