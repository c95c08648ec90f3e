// npm run bench [-- SECTION... --node PATH]: docs/development.md describes each section's method.

import { execFileSync } from "node:child_process";
import { cpus } from "node:os";
import { parseArgs } from "node:util";
import { build } from "./build/steps.ts";
import { compileEngine, shrinkEngine } from "./build/wasm.ts";
import { select } from "./setup/selection.ts";

const { values, positionals } = parseArgs({
  options: { node: { type: "string", default: process.execPath } },
  allowPositionals: true,
});

// The sections import the engine, so they load once it is built.
const sections = {
  compiler: async () => (await import("../benches/sections/compiler.ts")).compiler,
  builder: async () => (await import("../benches/sections/builder.ts")).builder,
  run: async () => (await import("../benches/sections/run.ts")).run,
  layout: async () => (await import("../benches/sections/layout.ts")).layout,
  scaling: async () => (await import("../benches/sections/scaling.ts")).scaling,
  page: async () => (await import("../benches/sections/page.ts")).page,
  keystroke: async () => (await import("../benches/sections/page.ts")).keystroke,
  memory: async () => (await import("../benches/sections/memory.ts")).memory,
  traces: async () => (await import("../benches/sections/traces.ts")).traces,
  deopts: async () => (await import("../benches/sections/deopts.ts")).deopts,
  size: async () => (await import("../benches/sections/size.ts")).size,
};
/** These call single passes, which only the engine with the `bench` feature offers. */
const TIMED_INSIDE = ["compiler", "builder", "layout", "scaling"];

const selected = select(Object.keys(sections), positionals);
build();
if (selected.some((name) => TIMED_INSIDE.includes(name))) {
  compileEngine("wasm", ["--no-default-features", "--features=bench"], "build/bench");
  await shrinkEngine("build/bench");
}

const { Subjects } = await import("../benches/subjects.ts");
const subjects = new Subjects(values.node);
const theirs = execFileSync(values.node, ["--version"], { encoding: "utf8" }).trim();
console.log(`${cpus()[0]?.model}; wasm on Node ${process.version}; V8's side from Node ${theirs}`);
for (const [name, load] of Object.entries(sections)) {
  if (selected.includes(name)) await (await load())(subjects);
}
