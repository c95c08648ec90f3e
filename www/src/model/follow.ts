/** Keeps a document's results in step with its text and options. */

import { batch } from "@preact/signals";
import { sameData } from "../../../link/schema.ts";
import { EngineFailure } from "../engine/failure.ts";
import { askAhead } from "./ahead.ts";
import { pin } from "./anchors/carry.ts";
import { movePosition } from "./anchors/edits.ts";
import { Landmarks } from "./anchors/landmarks.ts";
import type { Doc } from "./doc.ts";
import { firstFunction, functionAtCaret } from "./functions.ts";
import { type Choice, type Origin, openProgram, originOf, type Program } from "./program.ts";
import { spaceOf } from "./registry.ts";
import { choiceOf, optionsOf, runPasses, show } from "./show.ts";

/** Reading takes time in proportion to the text, so a long one waits for a pause in the typing. */
const CHARACTERS_PER_MS = 2000;
/** Keys do not come faster than this. */
const SHORTEST_PAUSE_MS = 30;
const LONGEST_PAUSE_MS = 300;
/** An edit that puts in more than this at once was not typed. */
const PASTE = 20;

export function followInput(doc: Doc): void {
  let running: { request: unknown; abort: AbortController } | undefined;
  let attempts = 0;
  doc.onClose(() => running?.abort.abort());
  doc.watch(() => {
    const scene = doc.content.value;
    const [origin, options] = [originOf(scene), optionsOf(doc, scene)];
    const index = origin.input === "source" ? scene.functionIndex : 0;
    const isRetry = attempts !== doc.attempts.value;
    attempts = doc.attempts.value;
    if (!isRetry && sameData(running?.request, [origin, index, options])) return;
    running?.abort.abort();
    running = { request: [origin, index, options], abort: new AbortController() };

    const [shown, { edits }] = [doc.inspected.peek(), doc.drift.peek()];
    const isShown = sameData(running.request, [
      shown?.program.origin,
      shown?.index,
      shown?.options,
    ]);
    if (isShown && edits.length === 0 && !doc.inputFailure.peek() && !isRetry) return;
    const start = inspect.bind(null, doc, origin, running.abort.signal);
    // A timer would wait for the frame that shows the keystroke, while the engine stood idle.
    if (isQuickEdit(doc, origin)) queueMicrotask(start);
    else setTimeout(start, edits.length > 0 ? pauseFor(origin.text) : 0);
  });
  doc.watch(() => {
    const [shown, abort] = [doc.inspected.value, new AbortController()];
    void doc.tab.value;
    if (shown) void runPasses(doc, shown, abort.signal);
    return () => abort.abort();
  });
  askAhead(doc);
  followSelectedNode(doc);
}

async function inspect(doc: Doc, origin: Origin, abort: AbortSignal): Promise<void> {
  if (abort.aborted) return;
  const shown = doc.inspected.peek();
  try {
    await anchorInSource(doc);
    const known = sameData(shown?.program.origin, origin) ? shown?.program : undefined;
    const program = known ?? (await openProgram(origin, abort, likelyChoice(doc, origin)));
    await show(doc, program, chooseFunction(doc, program), [], abort);
  } catch (thrown) {
    const isTypeScript = await isPastedTypeScript(doc, origin, abort);
    if (abort.aborted) return;
    if (isTypeScript) doc.typescript.value = true;
    else {
      doc.inputFailure.value = EngineFailure.from(thrown);
      await showLastGood(doc, abort).catch(() => {});
    }
  }
}

/** After a listing's source is first edited, the annotations move over to it. */
async function anchorInSource({ drift, content, update }: Doc): Promise<void> {
  const { earlier } = drift.peek();
  const inventory = await earlier;
  if (!inventory || drift.peek().earlier !== earlier) return;
  const [{ edits, caret }, scene] = [drift.peek(), content.peek()];
  const landmarks = new Landmarks(inventory, edits);
  // A name that is its variable's own says nothing more, and would outlive a change of it.
  const names = Object.entries(scene.names).filter(([register, name]) => {
    const variable = inventory.variables.find((it) => it.register === register);
    return (
      !variable || /^[\p{ID_Continue}$]*/u.exec(inventory.text.slice(variable.at))?.[0] !== name
    );
  });
  batch(() => {
    drift.value = { landmarks, edits, caret };
    update(pin({ ...scene, names: Object.fromEntries(names) }, landmarks, spaceOf));
  });
}

/** A keystroke usually stays in the function on show. A guess reads refused text twice, so it must be short. */
function likelyChoice(doc: Doc, origin: Origin): Choice | undefined {
  const index = doc.inspected.peek()?.index;
  if (index === undefined || !isQuickEdit(doc, origin)) return undefined;
  return choiceOf(doc, index, doc.content.peek());
}

function isQuickEdit(doc: Doc, { text }: Origin): boolean {
  return doc.drift.peek().edits.length > 0 && pauseFor(text) < SHORTEST_PAUSE_MS;
}

function pauseFor(text: string): number {
  return Math.min(text.length / CHARACTERS_PER_MS, LONGEST_PAUSE_MS);
}

function chooseFunction(doc: Doc, { functions, origin }: Program): number {
  const [{ caret, edits }, index] = [doc.drift.peek(), doc.functionIndex.peek() ?? -1];
  const before = doc.inspected.peek()?.program.functions[index];
  const start = before && movePosition(before.start, edits);
  if (caret !== undefined) return functionAtCaret(functions, origin.text, caret, start)?.index ?? 0;
  // Another release, or kind of file, may put the same function at another index.
  const isSame = (it: (typeof functions)[number] | undefined) =>
    it?.isTopLevel === before?.isTopLevel && it?.start === start;
  const same = !before || isSame(functions[index]) ? functions[index] : functions.findLast(isSame);
  return (same ?? firstFunction(functions))?.index ?? 0;
}

/** Half-typed JavaScript can be valid TypeScript, so only text that arrived whole is tried. */
async function isPastedTypeScript(doc: Doc, origin: Origin, abort: AbortSignal): Promise<boolean> {
  if (origin.input !== "source" || origin.typescript || doc.title.peek()) return false;
  const last = doc.drift.peek().edits.at(-1);
  if (last ? last.insert.length < PASTE : doc.inspected.peek()) return false;
  return openProgram({ ...origin, typescript: true }, abort).then(
    () => true,
    () => false,
  );
}

/** While the text has an error, another function or other options apply to the last good one. */
async function showLastGood(doc: Doc, abort: AbortSignal): Promise<void> {
  const [shown, { edits }, scene] = [doc.inspected.peek(), doc.drift.peek(), doc.content.peek()];
  if (shown?.program.origin.input !== scene.input || edits.length === 0) return;
  const index = shown.program.functions[scene.functionIndex ?? -1]?.index ?? shown.index;
  if (index === shown.index && sameData(shown.options, optionsOf(doc, scene))) return;
  await show(doc, shown.program, index, edits, abort);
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
