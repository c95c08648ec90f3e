import assert from "node:assert/strict";
import { test } from "node:test";
import { Source, SourceError } from "../../../cli/library/index.ts";
import { NESTINGS } from "./nesting.ts";

/** Anything but a refusal, such as a stack overflow, fails the test. */
function compiles(source: string, typescript: boolean): boolean {
  try {
    const file = new Source(source, { kind: "script", typescript });
    file.run(0, { command: "compile" });
    file.free();
    return true;
  } catch (thrown) {
    if (thrown instanceof SourceError && /nested too deeply/.test(thrown.message)) return false;
    throw thrown;
  }
}

for (const { shape, typescript, write } of NESTINGS) {
  test(`${shape} compiles up to a limit, and is refused past it`, () => {
    let [accepted, refused] = [30, 5000];
    assert.ok(compiles(write(accepted), typescript));
    assert.ok(!compiles(write(20 * refused), typescript));
    while (refused - accepted > accepted / 20) {
      const middle = Math.round(Math.sqrt(accepted * refused));
      if (compiles(write(middle), typescript)) accepted = middle;
      else refused = middle;
    }
  });
}
