/** Keeps the results in step with the text and the options. */

import { batch, effect, signal } from "@preact/signals";
import type { InspectionOptions } from "#engine";
import { PASSES, type Pass } from "../../../link/scene.ts";
import { EngineFailure } from "../engine/failure.ts";
import { tab } from "./cursor.ts";
import { documentNumber, listing, openings, options } from "./document.ts";
import { Inspected, inputFailure, inspected } from "./inspected.ts";
import { hover, type Mark, selection } from "./marks.ts";
import { prepareViews } from "./query.ts";

const TYPING_PAUSE_MS = 90;

/** The selected node's lasting name. Its id holds for one input only. */
export const selectedNodeKey = signal<string | undefined>(undefined);

const attempts = signal(0);

/** The loop analysis is not in the starter engine, so it waits until its tab is first opened. */
const passes = signal<Pass[]>(PASSES.filter((pass) => pass !== "loops"));

/** Runs the passes again, after a cancel or a crash. */
export function retry(): void {
  attempts.value += 1;
}

export function followInput(): void {
  effect(() => {
    // It goes first, because it changes the engine, and the others would then have to run again.
    if (!passes.peek().includes(tab.value)) passes.value = [tab.value, ...passes.peek()];
  });
  let previous = { text: "", number: -1 };
  effect(() => {
    const [text, chosen, number] = [listing.value, options.value, openings.value];
    void attempts.value;
    void passes.value;
    if (number === 0) return undefined;
    const typing = number === previous.number && text !== previous.text;
    previous = { text, number };
    const abort = new AbortController();
    const timer = setTimeout(inspect, typing ? TYPING_PAUSE_MS : 0, text, chosen, abort.signal);
    return () => {
      clearTimeout(timer);
      abort.abort();
    };
  });
  followSelectedNode();
}

async function inspect(text: string, chosen: InspectionOptions, abort: AbortSignal) {
  try {
    const next = await Inspected.open(text, chosen, passes.peek(), abort);
    const key = selectedNodeKey.peek();
    const [found] = await Promise.all([
      key === undefined ? undefined : next.ask("findNode", [key], abort),
      prepareViews(next, abort),
    ]);
    if (abort.aborted) return;
    const { register } = selection.peek();
    const kept: Mark = register === undefined ? {} : { register };
    batch(() => {
      inspected.value = next;
      documentNumber.value = openings.peek();
      inputFailure.value = undefined;
      hover.value = {};
      selection.value = found?.value === undefined ? kept : { ...kept, node: found.value };
    });
  } catch (thrown) {
    if (abort.aborted) return;
    inputFailure.value = EngineFailure.from(thrown);
    await completeLastGood(abort);
  }
}

/** A tab that is first opened while the text is broken needs its pass run on the last good one. */
async function completeLastGood(abort: AbortSignal): Promise<void> {
  const [last, wanted] = [inspected.peek(), passes.peek()];
  if (!last || wanted.every((pass) => pass in last.timelines || pass in last.refusals)) return;
  const next = await Inspected.open(last.text, last.options, wanted, abort).catch(() => last);
  if (!abort.aborted) inspected.value = next;
}

function followSelectedNode(): void {
  effect(() => {
    const { node } = selection.value;
    const input = inspected.peek();
    if (node === undefined || !input) {
      selectedNodeKey.value = undefined;
      return undefined;
    }
    const abort = new AbortController();
    void input.ask("nodeKey", [node], abort.signal).then(({ value }) => {
      if (!abort.signal.aborted) selectedNodeKey.value = value;
    });
    return () => abort.abort();
  });
}
