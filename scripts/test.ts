// npm test [-- SUITE... --dev]

import { readdirSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { build } from "./build/steps.ts";
import { findOrInstallChromium } from "./setup/chromium.ts";
import { findOrInstallFirefox } from "./setup/firefox.ts";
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

const NO_FIREFOX =
  "no Firefox was found, and none could be installed. Install one, or set FIREFOX.";

/** A string says why the suite could not run. */
const suites: Record<string, () => boolean | string> = {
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
  firefox: () => (findOrInstallFirefox() ? nodeTests("tests/firefox") : NO_FIREFOX),
  install: () => nodeTests("tests/install"),
};

const { values, positionals } = parseArgs({
  options: { dev: { type: "boolean", default: false } },
  allowPositionals: true,
});
const selected = select(Object.keys(suites), positionals);
build({ dev: values.dev });
const results = selected.map((name) => {
  announce(`\n== ${name}`);
  return { name, result: suites[name]?.() };
});
const namesOf = (wanted: boolean) =>
  results.flatMap(({ name, result }) => (result === wanted ? name : [])).join(", ");
for (const { name, result } of results) {
  if (typeof result !== "string") continue;
  // A suite that was asked for by name must run.
  (positionals.includes(name) ? fail : announce)(`\nNot run: ${name}, because ${result}`);
}
if (namesOf(false)) fail(`\nFailed: ${namesOf(false)}`);
announce(`\nPassed: ${namesOf(true)}`);
