// npm test [-- SUITE... --dev]

import { readdirSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { build } from "./build/steps.ts";
import { findOrInstallChromium } from "./setup/chromium.ts";
import { announce, attempt, fail } from "./setup/process.ts";
import { hostToolchain } from "./setup/rust.ts";
import { select } from "./setup/selection.ts";

const cargo = (...args: string[]) => attempt("cargo", args, { env: hostToolchain() });
const node = (...args: string[]) => attempt(process.execPath, args, { stdio: "inherit" });

function nodeTests(...folders: string[]): boolean {
  const files = folders
    .flatMap((folder) =>
      readdirSync(folder, { recursive: true, encoding: "utf8" }).map((file) => join(folder, file)),
    )
    .filter((file) => file.endsWith(".test.ts"));
  return node("--import", "tsx", "--test", "--test-reporter", "spec", ...files);
}

const suites: Record<string, () => boolean> = {
  rustfmt: () => cargo("fmt", "--all", "--check"),
  clippy: () =>
    cargo("clippy", "--workspace", "--all-targets", "--all-features", "--", "-D", "warnings"),
  biome: () => node("node_modules/@biomejs/biome/bin/biome", "check", "--error-on-warnings"),
  types: () => node("node_modules/typescript/bin/tsc"),
  rust: () => cargo("test"),
  command: () => nodeTests("tests/command", "link", "www"),
  browser: () => {
    findOrInstallChromium();
    return node("node_modules/@playwright/test/cli.js", "test");
  },
  install: () => nodeTests("tests/install"),
};

const { values, positionals } = parseArgs({
  options: { dev: { type: "boolean", default: false } },
  allowPositionals: true,
});
const selected = select(Object.keys(suites), positionals);
build({ dev: values.dev });
const failed = selected.filter((name) => {
  announce(`\n== ${name}`);
  return !suites[name]?.();
});
if (failed.length > 0) fail(`\nFailed: ${failed.join(", ")}`);
announce(`\nPassed: ${selected.join(", ")}`);
