/** Keeps the run's step and the page's cursor together, whichever of them is moved. */

import { untracked } from "@preact/signals";
import type { Doc } from "../../model/index.ts";
import { ELSEWHERE, TAB } from "./fields.ts";
import { type Moment, momentOf } from "./moment.ts";
import { movesOf } from "./moves.ts";
import { runnerOf } from "./runner.ts";

export function joinCursor(doc: Doc): void {
  const { fitting, isOn } = runnerOf(doc);
  const { isFollowed, enter, seek } = movesOf(doc);
  const moment = momentOf(doc);
  /** What the run last did to the cursor, to tell that from what the user does. */
  const led: { to?: Moment; position?: unknown; index?: number | undefined } = {};

  doc.watch(() => {
    const [now, shown] = [moment.value.value, doc.inspected.value];
    if (!isFollowed.value || !now || !shown || now.recording !== fitting.value) return;
    untracked(() => {
      const { fn, line } = now.place;
      const isEdit = led.to !== undefined && led.to.recording.subject !== now.recording.subject;
      const isMove = now !== led.to && !isEdit && !doc.stale.value;
      led.to = now;
      if (isMove && fn !== undefined && shown.program.origin.input === "source") {
        led.index = fn;
        doc.showFunction(fn);
      }
      const position = { line: fn === shown.index ? line : 0 };
      led.position = position;
      doc.position.value = position;
    });
  });

  const read = () => ({
    shown: doc.inspected.value,
    position: doc.position.value,
    isOpen: doc.tab.value === TAB,
    step: doc.ownSteps.value[TAB],
    text: doc.text.value,
  });
  let last = untracked(read);
  doc.watch(() => {
    const [before, { shown, position, isOpen, step, text }] = [last, read()];
    last = { shown, position, isOpen, step, text };
    // An edit names the cursor anew, and does not move it.
    const hasMoved = position !== before.position && text === before.text;
    untracked(() => {
      if (isOpen && !isFollowed.value) {
        if (step === before.step && position !== "end") seek(doc.cursorLine.value);
        isFollowed.value = true;
      } else if (shown !== before.shown) {
        const isChosen = shown?.index !== before.shown?.index && shown?.index !== led.index;
        if (!isChosen) return;
        led.index = undefined;
        if (isFollowed.value) enter();
      } else if (hasMoved && position !== led.position && isFollowed.value) {
        if (position !== "end" && "line" in position) seek(position.line);
        else isFollowed.value = isOpen;
      }
    });
  });

  // A graph that was whole under the run would otherwise shrink to the run's line.
  doc.watch(() => {
    if (isOn.value || !isFollowed.peek() || !led.to) return;
    isFollowed.value = false;
    doc.position.value = "end";
  });

  doc.watch(() => {
    const isElsewhere = isOn.value && doc.tab.value !== TAB;
    doc.field(ELSEWHERE).value = !isElsewhere ? "off" : isFollowed.value ? "followed" : "kept";
  });
}
