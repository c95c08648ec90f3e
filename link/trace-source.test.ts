import assert from "node:assert/strict";
import { test } from "node:test";
import { declarationOf } from "./trace-source.ts";

const declared = (name, text, listing) =>
  declarationOf([{ id: -1, name, file: "", text }], listing);

test("a trace's text gets the head that V8 leaves out", () => {
  const [generator, promise] = ["[_CreateJSGeneratorObject]", "[_AsyncFunctionEnter]"];
  assert.deepEqual(declared("f", "(a) {}", "Return"), {
    source: "function f(a) {}",
    sourceStart: -10,
  });
  assert.equal(declared("Lexer.next", "() {}", generator).source, "function* next() {}");
  assert.equal(declared("load", "() {}", promise).source, "async function load() {}");
  assert.equal(declared("g", "() { 'yield'; }", "Return").source, "function g() { 'yield'; }");
});

test("an arrow, and a function or script with no name, stay as they are", () => {
  for (const [name, text] of [
    ["f", "(a) => { if (a) {} }"],
    ["f", "a => a"],
    ["", "(function () {})()"],
  ]) {
    assert.deepEqual(declared(name, text, "Return"), { source: text, sourceStart: 0 });
  }
});
