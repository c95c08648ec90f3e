import assert from "node:assert/strict";
import { test } from "node:test";
import { excerptOf } from "./excerpt.ts";

const FILLER = "let unrelated;\n".repeat(100);

function excerpt(source: string, ...statements: string[]) {
  const listing = statements.map((text) => `${source.indexOf(text)} S> Nop`).join("\n");
  const cut = excerptOf({ listing, source, sourceStart: 0 });
  assert.ok(source.startsWith(cut.source, cut.sourceStart));
  return cut.source;
}

test("a short script is kept whole", () => {
  const source = "// Why.\nfunction f() {\n  return 1;\n}\n";
  assert.equal(excerpt(source, "return"), source);
});

test("a long script is cut to the function's own lines", () => {
  const method = "  area(w) {\n\n    const h = 2;\n    return w * h;\n  }";
  const source = `${FILLER}class A {\n  other() {}\n${method}\n}\n${FILLER}`;
  assert.equal(excerpt(source, "const h", "return w"), method);
});

test("a function on one line is that line", () => {
  const line = "const f = (x) => x + 1;";
  assert.equal(excerpt(`${FILLER}${line}\n${FILLER}`, "x + 1"), line);
});

test("minified code is cut to the function's surroundings", () => {
  const filler = FILLER.replaceAll("\n", "");
  const cut = excerpt(`${filler}function f(){return 1}${filler}`, "return 1");
  assert.ok(cut.includes("function f(){return 1}") && cut.length <= 800);
});
