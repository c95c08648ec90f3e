// The table of modules in docs/architecture.md is the rule. Biome keeps the TypeScript's imports.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join, sep } from "node:path";
import { test } from "node:test";

const [table] = /^\| Module \|.*?\n\n/ms.exec(readFileSync("docs/architecture.md", "utf8"));
const layers = Array.from(table.matchAll(/^\| `(\w+)` \|/gm), (match) => match[1]);

const files = readdirSync("src", { recursive: true, encoding: "utf8" })
  .filter((path) => path.endsWith(".rs") && path.includes(sep) && !/\btest/.test(path))
  .map((path) => {
    const [code] = readFileSync(join("src", path), "utf8").split("#[cfg(test)]\nmod tests {");
    return { path, layer: path.split(sep)[0], code: code.replace(/\/\/.*/g, "") };
  });

test("each module of the engine uses only those above it", () => {
  assert.deepEqual(new Set(files.map(({ layer }) => layer)), new Set(layers));
  const upward = files.flatMap(({ path, layer, code }) =>
    layers
      .slice(layers.indexOf(layer) + 1)
      .filter((later) => new RegExp(`crate::(\\{[^;]*)?\\b${later}\\b`).test(code))
      .map((later) => `${path} uses ${later}`),
  );
  assert.deepEqual(upward, []);
});

test("only `wasm` calls JavaScript, apart from making the graph's typed arrays", () => {
  const calling = files.filter(({ code }) => /\b(wasm_bindgen|js_sys|web_sys)\b/.test(code));
  const outside = calling.filter(({ layer }) => layer !== "wasm").map(({ path }) => path);
  assert.deepEqual(outside, [join("view", "graph", "arrays.rs")]);
});

test("the passes know nothing of Tsify", () => {
  // The reader's diagnostics and entries cross as they are, and so do the host's operations.
  const mayCross = ["listing", "interpreter", "view", "session", "wasm"];
  const typed = files.filter(({ layer, code }) => /tsify/.test(code) && !mayCross.includes(layer));
  assert.deepEqual(
    typed.map(({ path }) => path),
    [],
  );
});
