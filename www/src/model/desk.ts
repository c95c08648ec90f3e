/** Which document is open. */

import { batch, signal } from "@preact/signals";
import { BLANK_SCENE, PLAIN_VIEW, type Scene } from "../../../link/scene.ts";
import { closeDialog } from "./dialog.ts";
import { type Attachments, type Doc, openDoc } from "./doc.ts";
import { notice } from "./notice.ts";

export type Desk = typeof desk;

const FIRST_VISIT: Scene = { ...BLANK_SCENE, graphView: PLAIN_VIEW };

const current = signal<Doc | undefined>(undefined);
let departures = 0;

export const desk = {
  /** Undefined only while the page loads. */
  current,

  /** Starts something slow that ends in opening. The result says whether it is still the latest. */
  begin(): () => boolean {
    const mine = ++departures;
    return () => mine === departures;
  },

  /** Opens a new document, in the tab and the view that the user is in. */
  open(changes: Partial<Scene>, attachments: Attachments = {}): Doc {
    const { tab, graphView } = current.peek()?.scene.peek() ?? FIRST_VISIT;
    const reads = changes.input === "source" ? "optimized" : "listing";
    const start = {
      tab,
      graphView: { ...graphView, neighbourhood: 0 },
      options: { ...BLANK_SCENE.options, reads } as const,
    };
    const doc = openDoc({ ...BLANK_SCENE, ...start, ...changes }, { attachments });
    desk.show(doc);
    return doc;
  },

  show(doc: Doc): void {
    const before = current.peek();
    departures += 1;
    batch(() => {
      closeDialog();
      notice.value = undefined;
      current.value = doc;
    });
    before?.close();
  },
};
