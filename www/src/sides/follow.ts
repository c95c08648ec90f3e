/** Opens the second document, and keeps the comparison in step with both. */

import { batch } from "@preact/signals";
import { messageOf } from "../engine/index.ts";
import { BLANK_SCENE, type Doc, openDoc } from "../model/index.ts";
import { deskBeside, deskUnder, ownPartOf } from "./arrange.ts";
import { isOpen, OTHER, sidesOf, TAB } from "./state.ts";

export function followSides(doc: Doc): void {
  const [stored, { other, report, differences }] = [doc.field(OTHER), sidesOf(doc)];
  const { otherDump: dump } = doc.attachments.peek();
  const second = openDoc({ ...BLANK_SCENE, ...stored.peek() }, { attachments: { dump } });
  other.value = second;
  [doc.desk, second.desk] = [deskUnder(doc), deskBeside(doc)];
  doc.onClose(second.close);

  doc.watch(() => {
    stored.value = ownPartOf(second.content.value);
    if (second.own.value) doc.own.value = true;
  });
  doc.watch(() => {
    second.graphView.value = doc.graphView.value;
  });
  doc.watch(() => {
    const [a, b, abort] = [doc.inspected.value, second.inspected.value, new AbortController()];
    if (!a || !b || !isOpen(doc)) return undefined;
    a.compare("alignedDiff", b, abort.signal)
      .then((value) => ({ value }))
      .catch((thrown) => ({ error: messageOf(thrown) }))
      .then((answer) => {
        if (!abort.signal.aborted) report.value = answer;
      });
    return () => abort.abort();
  });
  doc.watch(() => {
    if (!isOpen(doc)) return;
    const rows = differences.value[doc.stepAt(TAB) ?? 0]?.rows ?? [];
    batch(() => {
      doc.goToLine(rows.find((row) => row.first)?.first?.line ?? 0);
      second.goToLine(rows.find((row) => row.second)?.second?.line ?? 0);
    });
  });
}
