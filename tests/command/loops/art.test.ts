/** The analysis finds what ART finds in ART's own test loops, and writes it as ART does. */

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { compile, probes } from "./compile.ts";

const source = readFileSync("tests/fixtures/induction/art.js", "utf8");
const functions = [...source.matchAll(/^function (\w+)(\(.*?^\})/gms)];
const { loopsOf } = compile(
  functions.map(([, , rest], index) => `globalThis.f = function loop${index}${rest};`).join("\n"),
);

/** Java's ints all wrap, where JavaScript's wrap only after a bitwise operator. */
const inJava = (art: string | null | undefined) => art?.replaceAll(":Exact", ":Int32");

test("the fixture has all its loops", () => assert.equal(functions.length, 39));

for (const [index, [text, name]] of functions.entries()) {
  test(`ART's loop ${name}`, () => {
    const [loop] = loopsOf(`loop${index}`);
    assert.ok(loop);
    const trips = /\/\/ trips (.*)/.exec(text)?.[1];
    if (trips) assert.equal(loop.trips?.art ?? "none", trips);

    const lines = text.split("\n").filter((line) => line.includes("probe("));
    const found = probes(loop).flat();
    assert.equal(found.length, lines.length);
    for (const [site, line] of lines.entries()) {
      const [, expectedClass, art] = /\/\/ (\S+) ?(.*)/.exec(line) ?? [];
      if (expectedClass) assert.equal(found[site]?.class, expectedClass, line);
      if (art) assert.equal(inJava(found[site]?.art), art, line);
    }
  });
}
