/** Decides what a history entry shows: its draft, else its link, else the first example. */

import { decodeLink } from "../../../../link/codec.ts";
import { localServer, servedFile, servedTrace } from "../../engine/local-server.ts";
import { EXAMPLES, findExample } from "../../examples/catalogue.ts";
import { desk, inform, report } from "../../model/index.ts";
import { embedded } from "../embed.ts";
import { openFiles } from "../opening/files.ts";
import { loadDraft, openWork, prepareDraft } from "../storage/drafts.ts";
import { ownWork } from "../storage/work.ts";
import { adoptEntry, entryInHistory, leaveEntry } from "./history.ts";

const VIEWED = { changes: {}, own: false, files: {} };

/** Runs when the page loads, and on Back, Forward or a new address. */
export async function arrive(): Promise<void> {
  const wanted = desk.begin();
  const [entry, fragment] = [entryInHistory(), location.hash.slice(1)];
  leaveEntry();
  let failure: unknown;
  try {
    const draft =
      (entry && (await loadDraft(entry))) || (fragment && (await draftOfLink(fragment)));
    const show = draft ? await prepareDraft(draft) : undefined;
    if (!wanted()) return;
    if (show) show();
    else if (localServer && !desk.current.peek()) await openServedFile();
  } catch (thrown) {
    failure = thrown;
  }
  if (!desk.current.peek()) {
    const show = await prepareDraft({ ...VIEWED, example: EXAMPLES[0]?.id });
    if (!desk.current.peek()) show();
    if (!failure && !embedded) await offerLastWork();
  } else if (wanted()) adoptEntry();
  if (failure) report(failure);
}

async function draftOfLink(fragment: string) {
  const { example, scene } = await decodeLink(fragment, findExample);
  return { ...VIEWED, example, changes: scene };
}

async function openServedFile(): Promise<void> {
  const served = await servedFile();
  if (served?.type === "javascript") {
    const { name: title, text: source, kind = null } = served;
    desk.open({ input: "source", title, source, kind, typescript: /\.[cm]?ts$/i.test(title) });
    return;
  }
  const files = served ? [served] : await servedTrace();
  if (files.length > 0) await openFiles(files.map(({ name, text }) => new File([text], name)));
}

async function offerLastWork(): Promise<void> {
  const [shown, [last]] = [desk.current.peek(), await ownWork()];
  if (!last || desk.current.peek() !== shown) return;
  const when = new Date(last.time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  inform(`Your last work, ${last.title || "untitled"}, is kept from ${when}.`, {
    label: "Continue with it",
    run: () => void openWork(last.entry).catch(report),
  });
}
