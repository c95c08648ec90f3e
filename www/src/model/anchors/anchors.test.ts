import assert from "node:assert/strict";
import { test } from "node:test";
import { tokenizer } from "acorn";
import { BLANK_SCENE } from "../../../../link/scene.ts";
import { scriptOf } from "../../../../scripts/examples/engine.ts";
import { moveAnchor, narrow } from "./edits.ts";
import { inventoryOf } from "./inventory.ts";
import { Landmarks } from "./landmarks.ts";

const SOURCE = `function f(list, n) {
  let sum = 0, seen = 1;
  for (let i = 0; i < n; i++) {
    try { sum += list[i].size * 2 - use(i, n); } catch { seen--; }
  }
  for (const item of list) if (item) sum = sum + item + n;
  return sum > 9 ? () => n : [sum, seen];
}`;

function compiled(source, reads = "optimized") {
  const script = scriptOf({ ...BLANK_SCENE, source });
  const functions = script.functions();
  const { index } = functions.find(({ name }) => name === "f");
  const inspection = script.inspect(index, { reads });
  const [instructions, summary] = [inspection.instructions(), inspection.summary()];
  const program = { functions, origin: { input: "source", text: source } };
  const landmarks = new Landmarks(inventoryOf({ program, index, instructions, summary }));
  return { landmarks, rows: instructions.subject, variables: summary.variables };
}

const BEFORE = compiled(SOURCE);
const isOperation = ({ opcode }) => !/^(Ldar|Star|Mov)/.test(opcode);
const insertion = (at, insert) => ({ from: at, to: at, insert });
const apply = (text, { from, to, insert }) => text.slice(0, from) + insert + text.slice(to);
const inFrontOf = (text, insert) => insertion(SOURCE.indexOf(text), insert);

/** Where each operation and variable of `SOURCE` is after the edits. */
function follow(edits, reads) {
  const { landmarks, rows, variables } = compiled(edits.reduce(apply, SOURCE), reads);
  const rowOf = ({ offset }) => {
    const anchor = moveAnchor(BEFORE.landmarks.anchorOf("subject", offset), edits);
    const found = landmarks.offsetOf("subject", anchor);
    return rows.find((row) => row.offset === found);
  };
  const nameOf = ({ register }) => {
    const found = landmarks.registerOf(
      moveAnchor(BEFORE.landmarks.anchorOfRegister(register), edits),
    );
    return variables.find((it) => it.register === found)?.name;
  };
  const operations = BEFORE.rows.filter(isOperation).map(rowOf);
  return { operations, all: rows.filter(isOperation), names: BEFORE.variables.map(nameOf) };
}

const NAMES = BEFORE.variables.map(({ name }) => name);

test("a space in front of any token moves nothing, whichever bytecode is read", () => {
  for (const [index, { start }] of [...tokenizer(SOURCE, { ecmaVersion: "latest" })].entries()) {
    const reads = index % 2 ? "optimized" : "unoptimized";
    const { operations, all, names } = follow([insertion(start, " ")], reads);
    assert.deepEqual(operations, all, SOURCE.slice(start));
    assert.deepEqual(names, NAMES);
  }
});

test("a copy of a line, put before it, takes nothing from it", () => {
  const line = "for (const item of list) if (item) sum = sum + item + n;";
  const { operations, names } = follow([inFrontOf(line, `${line}\n`)]);
  const start = SOURCE.indexOf(line);
  assert.ok(!operations.includes(undefined));
  assert.ok(!operations.some(({ range }) => start <= range?.[0] && range[0] < start + line.length));
  assert.deepEqual(names, NAMES);
});

test("a paste over everything keeps what it did not change", () => {
  const insert = SOURCE.replace("  let sum", "  let k = n * 3;\n  let sum").replace("> 9", "> 700");
  const { operations, names } = follow(narrow({ from: 0, to: SOURCE.length, insert }, SOURCE));
  const opcodes = (rows) => rows.map((row) => row?.opcode);
  assert.deepEqual(opcodes(operations), opcodes(BEFORE.rows.filter(isOperation)));
  assert.deepEqual(names, NAMES);
});

test("letters typed in front of a name keep its variable and its call", () => {
  const { operations, all } = follow([inFrontOf("use(", "re")]);
  assert.deepEqual(operations, all);
  assert.ok(follow([inFrontOf("seen =", "un")]).names.includes("unseen"));
});

test("a deleted variable's name does not pass to its neighbour, and an undo returns it", () => {
  const [from, text] = [SOURCE.indexOf("sum = 0"), "sum = 0, "];
  const deletion = { from, to: from + text.length, insert: "" };
  assert.deepEqual(follow([deletion]).names, NAMES.with(NAMES.indexOf("sum"), undefined));
  assert.deepEqual(follow([deletion, insertion(from, text)]).names, NAMES);
});

test("a line that is cut and pasted elsewhere takes its operations along", () => {
  const line = "for (const item of list) if (item) sum = sum + item + n;";
  const from = SOURCE.indexOf(line);
  const edits = [{ from, to: from + line.length, insert: "" }, inFrontOf("for (let", `${line}\n`)];
  assert.ok(!follow(edits).operations.includes(undefined));
});
