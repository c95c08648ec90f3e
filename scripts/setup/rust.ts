import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { announce, attempt, fail, findOnPath, userCache } from "./process.ts";

export const WASM_TARGET = "wasm32-unknown-unknown";

const CONDA_RUST = "1.96.0";

/** Without a network, rustup waits for ever. */
const RUSTUP_TIME_LIMIT_MS = 120_000;

/** An environment whose `cargo` can build for wasm. Installs the target if nothing here has it. */
export function wasmToolchain(): NodeJS.ProcessEnv {
  if (hasWasmTarget(process.env)) return process.env;

  const prefix = join(userCache(), "borescope", `rust-${CONDA_RUST}`);
  const conda = { ...process.env, PATH: join(prefix, "bin") + delimiter + process.env.PATH };
  if (hasWasmTarget(conda)) return conda;

  if (findOnPath("micromamba")) {
    announce(`Installing Rust ${CONDA_RUST} with its wasm target in ${prefix}`);
    const packages = [`rust=${CONDA_RUST}`, `rust-std-${WASM_TARGET}=${CONDA_RUST}`];
    attempt("micromamba", ["create", "-qy", "-p", prefix, "-c", "conda-forge", ...packages]);
    if (hasWasmTarget(conda)) return conda;
  }
  if (findOnPath("rustup")) {
    announce("Adding Rust's wasm target");
    attempt("rustup", ["target", "add", WASM_TARGET], { timeout: RUSTUP_TIME_LIMIT_MS });
    if (hasWasmTarget(process.env)) return process.env;
  }
  return fail(`Install Rust from https://rustup.rs, then run: rustup target add ${WASM_TARGET}`);
}

/** An environment with a `cargo` for this machine: the user's own, if there is one. */
export function hostToolchain(): NodeJS.ProcessEnv {
  return findOnPath("cargo") ? process.env : wasmToolchain();
}

function hasWasmTarget(env: NodeJS.ProcessEnv): boolean {
  const args = ["--print", "target-libdir", "--target", WASM_TARGET];
  const rustc = spawnSync("rustc", args, { env, encoding: "utf8" });
  return rustc.status === 0 && existsSync(rustc.stdout.trim());
}
