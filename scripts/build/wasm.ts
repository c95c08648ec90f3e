import { homedir } from "node:os";
import { join } from "node:path";
import { LATE_METHODS } from "../../www/src/engine/starter.ts";
import { run } from "../setup/process.ts";
import { WASM_TARGET, wasmToolchain } from "../setup/rust.ts";
import { unlessCurrent } from "./stamp.ts";

/** The bindings that `#engine` names. */
export const BINDINGS = "build/wasm";
const WASM = join(BINDINGS, "borescope_bg.wasm");

/** What the page loads first. xz makes wasm a quarter smaller than gzip does, on any host. */
const STARTER = join(BINDINGS, "starter.wasm.xz");
const NOT_IN_STARTER = ["command", "workload", ...LATE_METHODS.map((name) => `inspection_${name}`)];

export async function buildWasm(dev: boolean): Promise<void> {
  // The wasm toolchain may not be the one behind `cargo test`, so it has a folder of its own.
  const target = join(process.env.CARGO_TARGET_DIR ?? "target", "wasm");
  const env = { ...wasmToolchain(), CARGO_TARGET_DIR: target };
  const bindgen = (...args: string[]) =>
    run("cargo", ["run", "-q", "--profile", "quick", "-p", "borescope-bindgen", "--", ...args], {
      env,
    });

  const profile = dev ? "quick" : "wasm";
  const flags = dev
    ? []
    : ["--config", `target.${WASM_TARGET}.rustflags=${JSON.stringify([anonymousPaths()])}`];
  run("cargo", ["build", "--lib", "--profile", profile, "--target", WASM_TARGET, ...flags], {
    env,
  });
  const compiled = join(target, WASM_TARGET, profile, "borescope.wasm");

  const inputs = [compiled, "scripts/bindgen", "www/src/engine/starter.ts"];
  await unlessCurrent({ name: "bindings", inputs, output: BINDINGS }, () => {
    bindgen("bind", compiled, BINDINGS);
    if (!dev)
      run(process.execPath, ["node_modules/binaryen/bin/wasm-opt", "-Os", WASM, "-o", WASM]);
    bindgen("starter", WASM, STARTER, dev ? "0" : "6", ...NOT_IN_STARTER);
  });
}

/** Panic messages name source files, and must not publish the builder's home folder. */
function anonymousPaths(): string {
  return `--remap-path-prefix=${homedir()}=~`;
}
