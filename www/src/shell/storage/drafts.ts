/** Saves a document under its history entry, and opens it again. */

import { type Draft, decodeDraft, encodeDraft } from "../../../../link/draft.ts";
import { BLANK_SCENE } from "../../../../link/scene.ts";
import { changesFrom } from "../../../../link/schema.ts";
import { loadExample } from "../../examples/catalogue.ts";
import { type Doc, desk, inform, openDoc, report } from "../../model/index.ts";
import { embedded } from "../embed.ts";
import { keysOf, recallFiles } from "./files.ts";
import { loadFromTab, saveInTab } from "./tab.ts";
import { keepWork, recallWork } from "./work.ts";

const EXCERPT_LENGTH = 120;

const warned = new WeakSet<Doc>();

export function saveDraft(entry: string, doc: Doc): void {
  const [own, { example }] = [doc.own.peek(), doc];
  const changes = changesFrom(example?.scene ?? BLANK_SCENE, doc.scene.peek());
  const files = keysOf(doc.attachments.peek());
  const draft = encodeDraft({ example: example?.id, changes, own, files });
  const isInTab = saveInTab(entry, draft);
  if (isInTab && (!own || embedded)) return;

  const title = doc.title.peek() || (doc.inspected.peek()?.summary.name ?? "");
  const excerpt = doc.text
    .peek()
    .slice(0, 4 * EXCERPT_LENGTH)
    .replace(/\s+/g, " ");
  const work = { entry, title, excerpt: excerpt.slice(0, EXCERPT_LENGTH), time: Date.now(), own };
  keepWork(work, draft).catch(() => {
    if (warned.has(doc)) return;
    warned.add(doc);
    const loses = isInTab ? "Closing the tab" : "A reload";
    report(`The browser would not store this text. ${loses} would lose it, so keep a copy.`);
  });
}

export async function loadDraft(entry: string): Promise<Draft | undefined> {
  return decodeDraft(loadFromTab(entry) ?? (await recallWork(entry)) ?? "");
}

/** Fetches what the draft refers to. The function that it returns puts the document on the desk. */
export async function prepareDraft(draft: Draft): Promise<() => void> {
  const example = await loadExample(draft.example);
  const { attachments, source = "" } = await recallFiles(draft.files);
  const scene = { ...(example?.scene ?? { ...BLANK_SCENE, source }), ...draft.changes };
  return () => {
    desk.show(openDoc(scene, { example, attachments, own: draft.own }));
    if (Object.values(attachments).includes(undefined)) {
      inform(
        "The browser no longer has the file that came with this function. Open it again for the rest.",
      );
    }
  };
}

/** As a new document. The stored draft stays as it is, whatever is done to this one. */
export async function openWork(entry: string): Promise<void> {
  const wanted = desk.begin();
  const draft = decodeDraft((await recallWork(entry)) ?? "");
  if (!draft) throw new Error("The browser no longer has that text.");
  const show = await prepareDraft({ ...draft, own: false });
  if (wanted()) show();
}
