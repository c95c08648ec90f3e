/** Keeps a document's results in step with its text and options. */

import { computed } from "@preact/signals";
import { sameData } from "../../../link/schema.ts";
import { EngineFailure } from "../engine/failure.ts";
import { movePosition } from "./anchors/edits.ts";
import type { Doc } from "./doc.ts";
import { firstFunction, functionAtCaret } from "./functions.ts";
import { type Origin, openProgram, type Program } from "./program.ts";
import { optionsOf, runPasses, show } from "./show.ts";

const TYPING_PAUSE_MS = 90;

export function followInput(doc: Doc): void {
  const origin = computed<Origin>(() => ({
    input: doc.input.value,
    kind: doc.kind.value,
    typescript: doc.typescript.value,
    text: doc.text.value,
  }));
  let [attempts, text] = [0, doc.text.peek()];
  doc.watch(() => {
    const [wanted, index] = [origin.value, doc.functionIndex.value];
    const options = optionsOf(doc, doc.options.value);
    const [isRetry, isTyping] = [attempts !== doc.attempts.value, text !== wanted.text];
    [attempts, text] = [doc.attempts.value, wanted.text];

    const shown = doc.inspected.peek();
    const isSettled = !doc.inputFailure.peek() && doc.drift.peek().edits.length === 0;
    const isShown =
      shown &&
      isOf(shown.program, wanted) &&
      (wanted.input === "listing" || shown.index === index) &&
      sameData(shown.options, options);
    if (isShown && isSettled && !isRetry) return undefined;

    const abort = new AbortController();
    const timer = setTimeout(inspect, isTyping ? TYPING_PAUSE_MS : 0, doc, wanted, abort.signal);
    return () => {
      clearTimeout(timer);
      abort.abort();
    };
  });
  doc.watch(() => {
    const [shown, abort] = [doc.inspected.value, new AbortController()];
    void doc.tab.value;
    if (shown) void runPasses(doc, shown, abort.signal);
    return () => abort.abort();
  });
  followSelectedNode(doc);
}

function isOf({ input, kind, typescript, text }: Origin, wanted: Origin): boolean {
  return sameData({ input, kind, typescript, text }, wanted);
}

async function inspect(doc: Doc, wanted: Origin, abort: AbortSignal): Promise<void> {
  const shown = doc.inspected.peek();
  try {
    const known = shown && isOf(shown.program, wanted) ? shown.program : undefined;
    const program = known ?? (await openProgram(wanted, abort));
    await show(doc, program, chooseFunction(doc, program), [], abort);
  } catch (thrown) {
    if (abort.aborted) return;
    doc.inputFailure.value = EngineFailure.from(thrown);
    // Another function, or other options, can still be chosen for the last good text.
    const [{ edits }, index] = [doc.drift.peek(), doc.functionIndex.peek() ?? 0];
    if (shown?.program.input !== wanted.input || edits.length === 0) return;
    const picked = shown.program.functions[index]?.index ?? shown.index;
    if (picked !== shown.index || !sameData(shown.options, optionsOf(doc, doc.options.peek()))) {
      await show(doc, shown.program, picked, edits, abort).catch(() => {});
    }
  }
}

function chooseFunction(doc: Doc, { functions, text }: Program): number {
  const [{ caret, edits }, index] = [doc.drift.peek(), doc.functionIndex.peek()];
  if (caret === undefined) return (functions[index ?? -1] ?? firstFunction(functions)).index;
  const start = doc.inspected.peek()?.program.functions[index ?? -1]?.start;
  return functionAtCaret(functions, text, caret, start && movePosition(start, edits)).index;
}

function followSelectedNode({ watch, selection, inspected, selectedNodeKey }: Doc): void {
  watch(() => {
    const [{ node }, shown] = [selection.value, inspected.peek()];
    // Until the first result, the key is the link's.
    if (!shown) return undefined;
    if (node === undefined) {
      selectedNodeKey.value = undefined;
      return undefined;
    }
    const abort = new AbortController();
    void shown.ask("nodeKey", [node], abort.signal).then(({ value }) => {
      if (!abort.signal.aborted) selectedNodeKey.value = value;
    });
    return () => abort.abort();
  });
}
