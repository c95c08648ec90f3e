import assert from "node:assert/strict";
import { test } from "node:test";
import { recorded } from "./support.ts";

const SUM = `function f(a, n) {
  let total = 0;
  for (let i = 0; i < n; i++)
    total += twice(a[i]);
  return total;
}
function twice(x) { return x * 2; }`;

const named = (held, name) => held.find((each) => each.name === name);

test("a step has its sentence, its registers by name, what changed, and its callers", async () => {
  const { steps, find, f } = await recorded(SUM, "f([3, 1, 4], 3)");
  const add = steps[find("Add: 6 + 2 = 8.")];
  assert.deepEqual([add.accumulator.before.text, add.accumulator.value.text], ["2", "8"]);
  assert.deepEqual(
    [add.place.fn, add.place.sourceLine, add.feedback],
    [f, 4, { state: "SignedSmall" }],
  );
  const total = named(steps[find("stores 8 in r0 (total)")].registers, "total");
  assert.deepEqual([total.before.text, total.value.text], ["6", "8"]);
  assert.equal(named(add.registers, "total").before, undefined);
  const inner = steps[find("Enters twice, with x = 4.")];
  assert.deepEqual([inner.depth, inner.stack.map((it) => it.name)], [3, ["f", "the call"]]);
});

test("into, over, out and back", async () => {
  const { run, find } = await recorded(SUM, "f([3, 1], 2)");
  const [calling, returned] = [find("calls twice(3)"), find("twice(3) gives 6")];
  assert.equal(run.move(calling, "into"), find("Enters twice"));
  assert.equal(run.move(calling, "over"), returned);
  assert.equal(run.move(calling - 1, "over"), returned);
  assert.equal(run.move(calling + 2, "out"), returned);
  assert.equal(run.move(returned, "backOver"), calling - 1);
  assert.equal(run.move(calling + 2, "backOut"), calling);
  const last = run.summary().steps - 1;
  for (const how of ["into", "over", "out"] as const) assert.equal(run.move(last, how), last);
  for (const how of ["back", "backOver", "backOut"] as const) assert.equal(run.move(0, how), 0);
  assert.throws(() => run.step(last + 1), /there is no step/);
});

test("lines say how often they ran, and lead to each time", async () => {
  const { run, steps, find, f } = await recorded(SUM, "f([3, 1, 4], 3)");
  const counts = Object.fromEntries(run.counts(f).sourceLines.map((it) => [it.line, it.count]));
  assert.deepEqual(
    [2, 3, 4, 5, 7].map((line) => counts[line]),
    [1, 4, 3, 1, 3],
  );
  const adds = ["0 + 6", "6 + 2", "8 + 8"].map((sum) => find(`Add: ${sum}`));
  const { offset } = steps[adds[0]].place;
  assert.equal(run.counts(f).instructions.find((it) => it.offset === offset).count, 3);
  assert.deepEqual(
    adds.map((at) => run.visit(f, { offset }, at, true)),
    [adds[1], adds[2], undefined],
  );
  assert.deepEqual(
    adds.map((at) => run.visit(f, { offset }, at, false)),
    [undefined, adds[0], adds[1]],
  );
  assert.equal(steps[run.visit(f, { sourceLine: 5 }, 0, true)].place.sourceLine, 5);
  assert.equal(run.firstStep(f), find("Enters f"));
});

test("captured variables are shown in their contexts", async () => {
  const { steps, find } = await recorded("function f(n) { return () => ++n; }", "f(4)()");
  const [context] = steps[find("stores 5 in context slot")].contexts;
  assert.deepEqual([context.kind, context.slots[0].name], ["function", "n"]);
  assert.deepEqual([context.slots[0].before.text, context.slots[0].value.text], ["4", "5"]);
});

test("output and a thrown error are at their steps", async () => {
  const { run, steps, find } = await recorded("function f() { print(1); null.x; }", "f()");
  const { output, thrown } = run.summary();
  assert.equal(output[0].step, find("print(1) gives"));
  assert.deepEqual([steps[output[0].step - 1].printed, steps[output[0].step].printed], [0, 1]);
  assert.equal(steps[find("throws TypeError")].progress, "escaped");
  assert.equal(thrown.step, steps.length - 1);
});

// What the object is said to hold after each change is held against what the program itself sees.
for (const [made, changes] of [
  [
    "[3, 1, 2]",
    "o.push(4, 5); o.sort(); o[0] = 9; o.length = 2; o[2] = 7; o.pop(); o.unshift(0); [8].forEach(o.fill.bind(o, 6, 0, 1)); new Proxy(o, {}).reverse()",
  ],
  [
    "{ a: 1 }",
    "o.b = 2; o[0] = 3; delete o.a; o.b++; Object.assign(o, { c: 4 }); Reflect.set(o, 'b', 5); Object.defineProperty(o, 'c', { enumerable: false }); new Proxy(o, {}).d = 6",
  ],
  ["new Map()", "o.set(1, 2); o.set(3, 4); o.set(1, 5); o.delete(1); o.clear()"],
  [
    "new Uint8Array(3)",
    "o[1] = 257; o.fill(2, 2); new DataView(o.buffer).setUint8(0, 7); new Int8Array(o.buffer)[1] = -1",
  ],
]) {
  test(`${made} shows what it held at each step`, async () => {
    const witness = "print(o instanceof Map ? [...o] : Object.entries(o))";
    const body = changes
      .split("; ")
      .map((change) => `${change}; ${witness};`)
      .join("\n");
    const { run, steps } = await recorded(`function f(o) { ${witness}; ${body} }`, `f(${made})`);
    const { output } = run.summary();
    const objects = output.map(({ step }) => named(steps[step].registers, "o").value.object);
    const object = objects.find((it) => it !== undefined);
    const shown = output.map(({ step }) =>
      run
        .entries(object, step)
        .entries.map(({ key, value }) => [key.replaceAll('"', ""), value.text])
        .join(),
    );
    assert.deepEqual(
      shown,
      output.map((line) => line.text),
    );
    assert.equal(output.length, changes.split("; ").length + 1);
  });
}

test("recording and looking run no getter and no trap", async () => {
  const { run, steps } = await recorded(
    `
    const handler = new Proxy({}, { get: (_, trap) => void print(trap) });
    const proxy = new Proxy(function () {}, handler);
    const all = [proxy, Object.create(proxy), { get a() { print("getter"); }, constructor: proxy },
      new (class { static get name() { print("name"); } get [Symbol.toStringTag]() { print("tag"); } })(),
      Object.defineProperty(new Error(), "message", { get() { print("message"); } }),
      Object.defineProperty([], 0, { get() { print("element"); } }), Object.create(Map.prototype)];`,
    "all",
  );
  for (const { value } of run.entries(steps.at(-1).accumulator.value.object, steps.length - 1)
    .entries) {
    if (value.object !== undefined) run.entries(value.object, steps.length - 1);
  }
  assert.deepEqual(run.summary().output, []);
  assert.match(run.summary().phases[1].result, /^\[ Proxy \{.* \{ a: \[Getter\]/);
});

test("a large object and a long string are shown in part, and say so", async () => {
  const { run, steps } = await recorded(
    "",
    "[Array.from({ length: 500 }, Number.call, Number), 'ab'.repeat(500)]",
  );
  const at = steps.length - 1;
  const [list, text] = run
    .entries(steps[at].accumulator.value.object, at)
    .entries.map((it) => it.value);
  assert.match(list.text, /^\[0, 1, .*, … \d+ more\]$/);
  assert.equal(run.entries(list.object, at).isPartial, true);
  assert.match(text.text, /^"(ab)+…"$/);
});

test("a step says why feedback widened", async () => {
  const source = "function f(a, b) { return [a + b, a / b, a * b]; }";
  for (const [call, sentence] of [
    [
      "f(2147483646, 2)",
      "Add: 2147483646 + 2 = 2147483648. It overflowed: SignedSmall becomes Number.",
    ],
    [
      "f(7, 2)",
      "Div: 7 / 2 = 3.5. It did not divide exactly: SignedSmall becomes SignedSmallInputs.",
    ],
    [
      "f(0, -1)",
      "Mul: 0 * -1 = -0. It gave -0, which is not a small integer: SignedSmall becomes Number.",
    ],
    [
      "f('a', 1)",
      'Add: "a" + 1 = "a1". It met a string and a small integer: SignedSmall becomes Any.',
    ],
  ]) {
    const { steps, find } = await recorded(source, `f(4, 2); ${call}`);
    assert.equal(steps[find(sentence)].feedback.before, "SignedSmall");
  }
});

test("typeof's feedback tells a number, a string and a function from anything else", async () => {
  const source =
    "function f(a, b, c, d) { a = typeof a; b = typeof b; c = typeof c; return typeof d; }";
  const { run, f } = await recorded(source, "f(1, 's', f, {})");
  const hints = run.feedback(f).feedback.map(({ hint }) => hint);
  assert.deepEqual(hints, ["Number", "String", "Function", "Any"]);
});

test("the global object has a name, and a call's step claims no feedback", async () => {
  const { steps, find } = await recorded("function f() { return Math.abs(1); }", "f()");
  const step = steps[find("abs(1) gives 1")];
  assert.match(step.registers[0].value.text, /^globalThis /);
  assert.equal(step.feedback, undefined);
});

test("from the end of a call, the previous time that a line ran may be inside that call", async () => {
  const { run, find, f } = await recorded("function f() { return 1; }", "f()");
  const returned = find("Return: returns 1");
  const { offset } = run.step(returned).place;
  assert.equal(run.visit(f, { offset }, find("f() gives 1"), false), returned);
});
