/** Opens a log with the files of its program, whether they come together or one by one. */

import type { DeoptList } from "#engine";
import { messageOf } from "../engine/index.ts";
import { type Doc, desk } from "../model/index.ts";
import { bundle, unbundle } from "./bundle.ts";
import { choiceOf, openChoice } from "./choose.ts";
import { isTurboTrace, readerOf } from "./reader.ts";
import { deoptsOf, RELEASE } from "./state.ts";

/** A log that comes alone is tried against what is open. */
export async function openLog(files: readonly File[]): Promise<void> {
  const wanted = desk.begin();
  const doc = desk.current.peek();
  const known = doc && files.length === 1 ? filesOf(doc) : [];
  const joined =
    known.length > 0 ? await tryFiles([...files, ...known]).catch(() => {}) : undefined;
  const opened = joined && reach(joined.reader.list) > 0 ? joined : await tryFiles(files);
  const choice = await choiceOf(opened.reader, 0);
  if (wanted()) openChoice(choice, opened.whole);
}

/** Whether the files belong to the document's log, which they do if they tell more of it. */
export async function addToLog(doc: Doc, log: File, files: readonly File[]): Promise<boolean> {
  if (files.every(isTurboTrace)) return false;
  const wanted = desk.begin();
  const [before, release] = [deoptsOf(doc).list.peek(), doc.field(RELEASE).peek()];
  const others = (await unbundle(log)).filter(
    ({ name }) => !name || !files.some((file) => file.name === name),
  );
  const joined = await tryFiles([...others, ...files], release).catch(() => {});
  if (!joined || reach(joined.reader.list) <= (before ? reach(before) : 0)) return false;
  const choice = await choiceOf(joined.reader, 0);
  if (wanted()) openChoice(choice, joined.whole, release ? { [RELEASE.key]: release } : {});
  return true;
}

async function tryFiles(files: readonly File[], release = "") {
  const whole = bundle(files);
  const reader = await readerOf(whole, release).catch((thrown) => {
    throw new Error(`The log cannot be opened: ${messageOf(thrown)}`);
  });
  return { whole, reader };
}

function reach({ rows }: DeoptList): number {
  const known = rows.flatMap((row) => [row.isInProgram, row.hasSource, row.place.instruction]);
  return known.filter(Boolean).length;
}

function filesOf({ attachments, example, text, title }: Doc): File[] {
  const { dump } = attachments.peek();
  if (dump) return [dump];
  return example || !text.peek() ? [] : [new File([text.peek()], title.peek())];
}
