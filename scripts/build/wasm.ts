import { execFile } from "node:child_process";
import { homedir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { run } from "../setup/process.ts";
import { WASM_TARGET, wasmToolchain } from "../setup/rust.ts";

export type Profile = "quick" | "wasm";

/** Enough for the deepest source that the compiler accepts. Unoptimized frames are larger. */
const STACK_BYTES: Record<Profile, number> = { quick: 8 << 20, wasm: 4 << 20 };

/** Compiles the engine with Cargo's feature flags, and puts it in `folder` with its bindings. */
export function compileEngine(profile: Profile, features: string[], folder: string): void {
  // The wasm toolchain may not be the one behind `cargo test`, so it has a folder of its own.
  const target = join(process.env.CARGO_TARGET_DIR ?? "target", "wasm");
  const env = { ...wasmToolchain(), CARGO_TARGET_DIR: target };
  const cargo = (...args: string[]) => run("cargo", args, { env });

  const flags = [...features, ...(profile === "wasm" ? anonymousPaths() : [])];
  const stack = ["--", "-C", `link-arg=-zstack-size=${STACK_BYTES[profile]}`];
  cargo("rustc", "--lib", "--profile", profile, "--target", WASM_TARGET, ...flags, ...stack);
  const compiled = join(target, WASM_TARGET, profile, "borescope.wasm");
  cargo("run", "-q", "--profile", "quick", "-p", "borescope-bindgen", "--", compiled, folder);
}

export async function shrinkEngine(folder: string): Promise<void> {
  const wasm = join(folder, "borescope_bg.wasm");
  const wasmOpt = "node_modules/binaryen/bin/wasm-opt";
  await promisify(execFile)(process.execPath, [wasmOpt, "-Os", wasm, "-o", wasm]);
}

/** Panic messages name source files, and must not publish the builder's home folder. */
function anonymousPaths(): string[] {
  const flags = JSON.stringify([`--remap-path-prefix=${homedir()}=~`]);
  return ["--config", `target.${WASM_TARGET}.rustflags=${flags}`];
}
