import { join } from "node:path";
import { run } from "../setup/process.ts";
import { WASM_TARGET, wasmToolchain } from "../setup/rust.ts";
import { unlessCurrent } from "./stamp.ts";

/** The bindings that `#engine` names. */
export const BINDINGS = "build/wasm";
export const WASM = join(BINDINGS, "borescope_bg.wasm");

export async function buildWasm(dev: boolean): Promise<void> {
  // The wasm toolchain may not be the one behind `cargo test`, so it has a folder of its own.
  const target = join(process.env.CARGO_TARGET_DIR ?? "target", "wasm");
  const env = { ...wasmToolchain(), CARGO_TARGET_DIR: target };
  const cargo = (...args: string[]) => run("cargo", args, { env });

  const profile = dev ? "quick" : "wasm";
  cargo("build", "--lib", "--profile", profile, "--target", WASM_TARGET);
  const compiled = join(target, WASM_TARGET, profile, "borescope.wasm");

  await unlessCurrent({ name: "bindings", inputs: [compiled], output: BINDINGS }, () => {
    cargo("run", "--profile", "quick", "-p", "borescope-bindgen", "--", compiled, BINDINGS);
    if (!dev)
      run(process.execPath, ["node_modules/binaryen/bin/wasm-opt", "-O2", WASM, "-o", WASM]);
  });
}
