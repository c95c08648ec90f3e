import assert from "node:assert/strict";
import { test } from "node:test";
import { currentInstance } from "../../cli/library/engine.ts";
import { Listing, ListingError, Source, SourceError } from "../../cli/library/index.ts";

test("text that cannot be read throws its diagnostics", () => {
  const listing = new Listing("LdaZero\n  Retrun");
  assert.throws(
    () => listing.run(0, { command: "liveness" }),
    (thrown) => thrown instanceof ListingError && thrown.diagnostics[0]?.column === 3,
  );
  assert.throws(() => new Listing("nothing here"), ListingError);
});

test("an index, version or format that names nothing is refused", () => {
  const listing = new Listing("LdaZero\nReturn");
  for (const index of [1, -1, 0.5]) assert.throws(() => listing.text(index), /no function #/);
  assert.throws(() => listing.print(0, { command: "liveness" }, "svg"), /no svg format/);
  assert.throws(() => new Listing("Return", { v8: "new" }), TypeError);
});

test("after a trap the engine is replaced, and every listing still works", () => {
  const bystander = new Listing("LdaZero\nReturn");
  const expected = bystander.run(0, { command: "graph" });
  // A panic arrives as this error. The warning of a missing Return raises it in mid-call.
  const onWarning = () => {
    throw new WebAssembly.RuntimeError("unreachable");
  };
  const before = currentInstance();
  assert.throws(
    () => new Listing("LdaZero", { onWarning }).run(0, { command: "graph" }),
    /a bug in Borescope/,
  );
  assert.equal(currentInstance(), before + 1);
  assert.deepEqual(bystander.run(0, { command: "graph" }), expected);
});

test("source gives its functions, their reports, and its own kind of error", () => {
  const source = new Source("let n = 0;\np.q.walk = function (a) {\n  return a + 1.5;\n};");
  const walk = source.functionOnLine(3);
  assert.deepEqual([source.entries[walk]?.name, source.kind], ["p.q.walk", "script"]);

  const mnemonics = (reads?: "unoptimized") =>
    source.run(walk, { command: "compile", reads }).code.map(({ mnemonic }) => mnemonic);
  assert.deepEqual(mnemonics(), ["LdaConstant", "Add", "Return"]);
  assert.deepEqual(mnemonics("unoptimized"), ["Ldar", "Star0", "LdaConstant", "Add", "Return"]);
  assert.deepEqual(source.run(walk, { command: "compile" }).constants, ["<HeapNumber 1.5>"]);
  assert.equal(new Listing(source.text(walk)).diff(0, source, walk).verdict, "identical");

  assert.equal(new Source("export {}").kind, "module");
  assert.throws(
    () => new Source("\nexport {}", { kind: "script" }),
    (thrown) => thrown instanceof SourceError && thrown.diagnostics[0]?.line === 2,
  );
  assert.throws(() => new Source("", { v8: "9.4" }), TypeError);
});
