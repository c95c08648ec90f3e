/** Decides what a history entry shows: its draft, else its link, else the first example. */

import { decodeLink } from "../../../link/codec.ts";
import type { Draft } from "../../../link/draft.ts";
import { BLANK_SCENE } from "../../../link/scene.ts";
import { EXAMPLES, findExample, loadExample } from "../examples/catalogue.ts";
import { Collection, picked } from "../input/collection.ts";
import { openServedFile } from "../input/files.ts";
import { localServer } from "../input/local-server.ts";
import { openings } from "../state/document.ts";
import { inform, notice, report } from "../state/notice.ts";
import { showScene } from "../state/scene.ts";
import { loadDraft } from "./drafts.ts";
import { adoptEntry, beginOpening, entryInHistory, leaveEntry, pushEntry } from "./history.ts";

/** Runs when the page loads, and on Back, Forward or a new address. */
export async function arrive(): Promise<void> {
  const wanted = beginOpening();
  const [entry, fragment] = [entryInHistory(), location.hash.slice(1)];
  leaveEntry();
  notice.value = undefined;
  try {
    const draft = entry === undefined ? undefined : loadDraft(entry);
    const show = draft ? await prepareDraft(draft) : fragment ? await prepareLink(fragment) : null;
    if (!wanted()) return;
    if (show) show();
    else if (localServer && openings.peek() === 0) await openServedFile();
  } catch (thrown) {
    report(thrown);
  }
  if (openings.peek() === 0) {
    const show = await prepareDraft({ example: EXAMPLES[0]?.id, changes: {} });
    if (openings.peek() === 0) show();
  }
  if (wanted()) adoptEntry();
}

export async function openDraft(draft: Draft): Promise<void> {
  const wanted = beginOpening();
  const show = await prepareDraft(draft);
  if (!wanted()) return;
  pushEntry();
  show();
}

export function openExample(id: string): Promise<void> {
  return openDraft({ example: id, changes: {} });
}

async function prepareDraft(draft: Draft): Promise<() => void> {
  const example = await loadExample(draft.example);
  const collection = draft.picked && (await Collection.restore(draft.picked.dump));
  const base = example?.scene ?? { ...BLANK_SCENE, source: collection?.stored.source ?? "" };
  return () => {
    picked.value = collection && { collection, index: draft.picked?.index ?? 0 };
    showScene({ ...base, ...draft.changes }, example);
    if (draft.picked && !collection) {
      inform(
        "The browser no longer has the file that this function came from. Open it again for the rest.",
      );
    }
  };
}

async function prepareLink(fragment: string): Promise<() => void> {
  const link = await decodeLink(fragment, findExample);
  return prepareDraft({ example: link.example, changes: link.scene });
}
