import assert from "node:assert/strict";
import { test } from "node:test";
import { readCapture, readMenu } from "../../../scripts/examples/published.ts";
import { run } from "./support.ts";

for (const { id } of readMenu()) {
  const { input, kind, source, listing, typescript, options, functionIndex, extras } =
    readCapture(id);
  if (!source && !listing) continue;
  test(`the example ${id} has a call, which runs the function on show to its end`, async () => {
    assert.ok(extras.call);
    const text =
      input === "source"
        ? { source, sourceOptions: { kind: kind ?? undefined, typescript } }
        : { listing };
    const finished = await run({ ...text, options, calls: [extras.call], record: true });
    const { thrown, stopped } = finished.summary();
    assert.deepEqual([thrown, stopped], [undefined, undefined]);
    assert.notEqual(finished.firstStep(functionIndex ?? 0), undefined);
  });
}
