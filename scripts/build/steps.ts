import { buildCommand } from "./command.ts";
import { buildPage } from "./page.ts";
import { buildWasm } from "./wasm.ts";

export const STEPS = ["wasm", "command", "page"];

export async function build({ dev = false, steps = STEPS } = {}): Promise<void> {
  if (steps.includes("wasm")) await buildWasm(dev);
  if (steps.includes("command")) await buildCommand();
  if (steps.includes("page")) await buildPage();
}
