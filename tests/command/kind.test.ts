// The running Node is the judge of each file's kind: it runs the file, which says what it is.

import assert from "node:assert/strict";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { borescope, file, folder, jsonLines, nodePrints } from "./support.ts";

const TELL = 'console.log(typeof module === "object" ? "commonjs" : "module");\n';
const MODULE = '{ "type": "module" }';

/** Only CommonJS has a function with the wrapper's five parameters. */
function compiledKind(path: string): string {
  const { lines, stderr } = jsonLines(["list", path]);
  assert.ok(lines.length > 0, stderr);
  return lines.some((line) => line.parameter_count === 6) ? "commonjs" : "module";
}

file("typed/package.json", MODULE);
file("marked/package.json", `\ufeff${MODULE}`);
file("typed/inner/package.json", "{}");
file("odd/package.json", '{ "type": "script" }');
symlinkSync(join(folder, file("typed/target.js", TELL)), join(folder, "link.js"));

const cases = {
  "a plain file": [file("plain.js", TELL), "commonjs"],
  "module syntax": [file("syntax.js", `${TELL}export {}`), "module"],
  "a top-level await": [file("await.js", `${TELL}await 1`), "module"],
  "the package's type": [file("typed/deep/a.js", TELL), "module"],
  "a nearer package": [file("typed/inner/a.js", TELL), "commonjs"],
  "a file under node_modules": [file("typed/node_modules/bare/a.js", TELL), "commonjs"],
  "a manifest with a byte order mark": [file("marked/a.js", TELL), "module"],
  "a type that Node does not know": [file("odd/a.js", TELL), "commonjs"],
  "a symbolic link": ["link.js", "module"],
  "a .cjs file": [file("typed/a.cjs", TELL), "commonjs"],
  "a shebang": [file("tool", `#!/usr/bin/env node\n${TELL}`), "commonjs"],
  "a shebang in a package": [file("typed/tool", `#!/usr/bin/env -S node\n${TELL}`), "module"],
};

for (const [name, [path, kind]] of Object.entries(cases)) {
  test(`${name} is compiled as Node runs it`, () => {
    assert.equal(nodePrints("--no-warnings", path).toString().trim(), kind);
    assert.equal(compiledKind(path), kind);
  });
}

test("--kind script makes top-level variables globals", () => {
  const path = file("global.js", "var v = 1; v++; function get() { return v }\nget()");
  const graph = (...flags: string[]) =>
    borescope(["graph", path, "--function", "get", ...flags]).stdout;
  assert.match(graph(), /JSLoadContext/);
  assert.match(graph("--kind", "script"), /JSLoadGlobal/);
});

test("a broken manifest is named", () => {
  file("broken/package.json", "{ type: module }");
  const { status, stderr } = borescope(["list", file("broken/a.js", TELL)]);
  assert.equal(status, 1);
  assert.match(stderr, /cannot read .*package\.json: .*--kind/);
});
