/**
 * V8 is the judge: a second compile, with a call after each declaration that passes the variable,
 * shows which register really holds it. `NAMES_SCRIPT=library.js` judges any classic script.
 */

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { javascriptLanguage } from "@codemirror/lang-javascript";
import { Dump, initSync, type ListingFunction, viewListing } from "#engine";
import { outputOf } from "../../../../scripts/examples/node.ts";
import { inferVariables } from "./infer.ts";

initSync({ module: readFileSync(new URL("borescope_bg.wasm", import.meta.resolve("#engine"))) });

const COMPILE = `const v8 = require("v8"), { Script } = require("vm"), source = require("fs").readFileSync(0, "utf8");
  new Script("0");
  for (const flag of ["--no-lazy", "--print-bytecode", ...process.argv.slice(1)]) v8.setFlagsFromString(flag);
  new Script(source);
  v8.setFlagsFromString("--no-print-bytecode");`;
const NODE = process.env.NAMES_NODE ?? process.execPath;

function compile(source: string, flag: string): ListingFunction[] {
  const dump = new Dump(outputOf(NODE, ["-e", COMPILE, "--", flag], source));
  return dump.entries().flatMap(({ index }) => viewListing(dump.text(index)).function ?? []);
}

function names(source: string, flag = "--ignition-reo"): string {
  const variables = compile(source, flag).flatMap((it) => inferVariables(it, source, 0));
  return variables
    .map(({ name }) => name)
    .sort()
    .join(" ");
}

/** The register of each variable that has a declaration statement, by where its name is. */
function trueRegisters(source: string): Map<number, string> {
  const probes: { at: number; text: string }[] = [];
  javascriptLanguage.parser.parse(source).iterate({
    enter({ node }) {
      if (node.name !== "VariableDefinition") return;
      const call = `probe${node.from}(${source.slice(node.from, node.to)})`;
      const parent = node.parent;
      const body = parent?.nextSibling;
      if (parent?.name === "VariableDeclaration" && parent.lastChild?.name === ";") {
        // One more declarator, which binds nothing, is legal wherever the declaration is.
        probes.push({ at: parent.to - 1, text: `, {} = ${call}` });
      } else if (
        /^(?:For(?:In|Of)Spec|ParamList)$/.test(parent?.name ?? "") &&
        body?.name === "Block"
      ) {
        probes.push({ at: body.to - 1, text: `;${call};` });
      }
    },
  });
  const probed = probes
    .sort((a, b) => b.at - a.at)
    .reduce((text, probe) => text.slice(0, probe.at) + probe.text + text.slice(probe.at), source);
  const registers = new Map<number, string>();
  for (const { rows } of compile(probed, "--no-ignition-reo")) {
    for (const [index, { value }] of rows.entries()) {
      const from = /^"probe(\d+)"$/.exec(value ?? "")?.[1];
      // The callee is stored, and then the argument is loaded.
      const register = rows[index + 2]?.reads[0];
      if (from && register && rows[index + 2]?.opcode === "Ldar")
        registers.set(Number(from), register);
    }
  }
  return registers;
}

const SAMPLE = `
function plain(a, n) { let s = 0, t; for (let i = 0; i < n; i++) s += a[i]; const u = { s, k: [t, a.f(s)] }; return u; }
function keys(o) { let all = o.x ? o.y : []; for (const key in o) { all.push(key); } for (const v of all) { o(v); } }
function guarded(f) { let before = f(1, 2, 3); try { const got = f(); f(got); } finally { before++; } return before; }
function twice(f) { { let x = f(); f(x); } { let x = f(); const copy = x; f(copy); } }
function* steps(n) { var left = n * 2; while (left) { const sent = yield left--; n(sent); } }
function hoists(f) { let first = 1; { f(late); let late = first; function inner() { return late; } f(inner); } }`;

for (const flag of ["--ignition-reo", "--no-ignition-reo"]) {
  test(`every inferred name is in the register that V8 gives it, with ${flag}`, (context) => {
    const { NAMES_SCRIPT } = process.env;
    const source = NAMES_SCRIPT ? readFileSync(NAMES_SCRIPT, "utf8") : SAMPLE;
    const truth = trueRegisters(source);
    const inferred = compile(source, flag).flatMap((it) => inferVariables(it, source, 0));
    const judged = inferred.filter(({ from }) => truth.has(from));
    context.diagnostic(
      `${inferred.length} inferred, ${judged.length} judged, of ${truth.size} probed`,
    );
    assert.deepEqual(
      judged.filter(({ from, register }) => truth.get(from) !== register),
      [],
    );
    assert.ok(judged.length > truth.size / 2);
  });
}

test("parameters and plain locals are named", () => {
  assert.equal(
    names("function f(a, b, c) { let s = a; for (const x of c) s += x; return s + b; }"),
    "a b c s x",
  );
  assert.equal(names("var h = x => y => x + y"), "x y");
  assert.equal(names("var g = (x) => (y) => { const z = y * 2; return z; }"), "x y z");
});

test("a variable that may not be in a register, or whose store is in doubt, has no name", () => {
  assert.equal(names("function f() { let kept = g(1, 2); return () => kept; }"), "");
  assert.equal(
    names("function f() { let kept = g(1, 2); return { m() { return { kept }; } }; }"),
    "",
  );
  assert.equal(names("function f() { let x = g(1, 2); return eval('x'); }"), "");
  assert.equal(names("function f() { var a; let b = (a = 1, 2); return a + b; }"), "");
  assert.equal(names("function f(a, b = 1) { return a + b; }"), "");
  assert.equal(names("let top = g(1, 2);"), "");
});

test("another script's text gives no names", () => {
  const [listing] = compile("function f(a) { let s = a; return s; }", "--ignition-reo").filter(
    ({ name }) => name === "f",
  );
  assert.ok(listing);
  assert.deepEqual(inferVariables(listing, "function f(a, b) { let t = a; return t; }", 0), []);
  assert.deepEqual(inferVariables(listing, "function f(a) { let s = a; return s; ", 0), []);
});
