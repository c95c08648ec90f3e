/** JavaScript in, by way of the local server's Node. */

import { batch, signal } from "@preact/signals";
import { BLANK_SCENE } from "../../../link/scene.ts";
import { sameData } from "../../../link/schema.ts";
import { messageOf } from "../engine/failure.ts";
import { beginOpening, newKey, pushEntry } from "../navigation/history.ts";
import { dialog } from "../state/dialog.ts";
import * as doc from "../state/document.ts";
import { inspected } from "../state/inspected.ts";
import { givenNames } from "../state/names.ts";
import { inform } from "../state/notice.ts";
import { example } from "../state/scene.ts";
import { type Choice, Collection, picked } from "./collection.ts";
import { compile, localServer, type SourceError, type SourceKind } from "./local-server.ts";
import { keep, openScene } from "./open.ts";

const TYPING_PAUSE_MS = 250;

export const sourceEditable = signal(localServer);
export const sourceError = signal<SourceError | undefined>(undefined);
export const compiling = signal(false);

let running = new AbortController();
let timer: number | undefined;
/** The bytecode that the last edit of the JavaScript gave. Any other is worth a history entry. */
let followed: string | undefined;
/** One run of edits overwrites one stored dump, and so pushes no other out. */
let typedKey = "";

doc.openings.subscribe(() => {
  cancelCompile();
  followed = undefined;
  sourceError.value = undefined;
});

export function cancelCompile(): void {
  clearTimeout(timer);
  running.abort();
  compiling.value = false;
}

export async function openJavaScript(source: string, title: string, kind?: SourceKind) {
  const wanted = beginOpening();
  const result = await build(newKey(), { title, source, kind }, () => undefined);
  if (!result || !wanted()) return;
  const options = { ...BLANK_SCENE.options, reads: "optimized" as const };
  if ("error" in result) {
    openScene({ source, options });
    sourceError.value = result.error;
    return;
  }
  openScene({ ...result.texts, options }, result.pick);
  if (result.pick.collection.choices.length > 2) dialog.value = "picker";
  if (result.skipped) inform(result.skipped);
}

export function editSource(text: string): void {
  if (text === doc.source.peek()) return;
  if (doc.listing.peek() !== followed) {
    pushEntry();
    typedKey = newKey();
  }
  followed = doc.listing.peek();
  doc.source.value = text;
  cancelCompile();
  timer = window.setTimeout(recompile, TYPING_PAUSE_MS, text);
}

async function recompile(source: string): Promise<void> {
  const before = picked.peek();
  const { title = "JavaScript", kind } = before?.collection.stored ?? {};
  const result = await build(typedKey, { title, source, kind }, (choices) => {
    const named = choices.filter(({ name }) => name === inspected.peek()?.summary.name);
    const rank = before?.collection.choices
      .filter(({ name }) => name === named[0]?.name)
      .findIndex(({ index }) => index === before.index);
    return named[rank ?? 0] ?? named[0] ?? choices.find(({ index }) => index === before?.index);
  });
  if (!result) return;
  sourceError.value = "error" in result ? result.error : undefined;
  if ("error" in result) return;
  followed = result.texts.listing;
  batch(() => {
    // An example's notes and names, and every offset, were about other bytecode.
    const { notes, names } = example.peek()?.scene ?? {};
    if (sameData(doc.notes.peek(), notes)) doc.notes.value = [];
    if (sameData(givenNames.peek(), names)) givenNames.value = {};
    example.value = undefined;
    doc.setOptions({ osr: undefined, hints: [] });
    picked.value = result.pick;
    doc.listing.value = result.texts.listing;
    doc.comparison.value = result.texts.comparison;
    doc.sourceStart.value = 0;
  });
  if (result.skipped) inform(result.skipped);
}

/** Undefined if it was cancelled. */
async function build(
  key: string,
  script: { title: string; source: string; kind: SourceKind | undefined },
  prefer: (choices: Choice[]) => Choice | undefined,
) {
  cancelCompile();
  running = new AbortController();
  const abort = running.signal;
  compiling.value = true;
  try {
    const compiled = await compile(script.source, script.kind, abort);
    if ("error" in compiled) return { error: { line: 1, column: 1, ...compiled.error } };
    const { unoptimized: text, optimized, functions } = compiled;
    const collection = await Collection.open(key, { ...script, text, optimized, functions });
    const { choices } = collection;
    const index =
      (prefer(choices) ?? choices.find(({ name, index }) => name && index > 0) ?? choices.at(-1))
        ?.index ?? 0;
    const texts = await collection.textsOf(index);
    if (abort.aborted) return undefined;
    keep(collection);
    const names = compiled.skipped.map(({ name, line }) => `${name} (line ${line})`).join(", ");
    const skipped =
      names && `V8 compiles no function that nothing refers to, and skipped ${names}.`;
    return { texts, pick: { collection, index }, skipped };
  } catch (thrown) {
    return abort.aborted
      ? undefined
      : { error: { message: messageOf(thrown), line: 1, column: 1 } };
  } finally {
    if (!abort.aborted) compiling.value = false;
  }
}
