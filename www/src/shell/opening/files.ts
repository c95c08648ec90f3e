/** Hands files and pasted text to the feature that knows what they are. */

import { readText } from "../../engine/index.ts";
import { closeDialog, desk, type Opener } from "../../model/index.ts";
import { features } from "../../model/registry.ts";

const MAX_FILE_MB = 256;
export const HEAD_LENGTH = 65_536;

export function openerOf(name: string, head: string): Opener | undefined {
  const openers = features.flatMap((feature) => feature.openers ?? []);
  return openers
    .sort((a, b) => (a.order ?? 0) - (b.order ?? 0))
    .find((opener) => opener.accepts({ name, head }));
}

/** Source and listings go first, since the others may attach themselves to what is open. */
export async function openFiles(files: readonly File[]): Promise<void> {
  closeDialog();
  const claimed = await Promise.all(
    files.map(async (file) => ({ file, opener: await claim(file) })),
  );
  for (const { gather } of features) if (await gather?.(files)) return;
  claimed.sort((a, b) => (b.opener.order ?? 0) - (a.opener.order ?? 0));
  for (const { file, opener } of claimed) await opener.open(file, desk);
}

/** Source is there to be edited, and so is whatever was pasted into an editor. */
export async function openText(text: string): Promise<void> {
  const wasTyping = document.activeElement?.closest(".editor");
  await openFiles([new File([text], "")]);
  const doc = desk.current.peek();
  if (doc && (wasTyping || doc.input.peek() === "source")) doc.focus();
}

export async function claim(file: File): Promise<Opener> {
  const name = file.name || "This text";
  if (file.size > MAX_FILE_MB * 2 ** 20) {
    throw new Error(`${name} is larger than the limit of ${MAX_FILE_MB} MB.`);
  }
  const opener = openerOf(file.name, await readText(file.slice(0, HEAD_LENGTH)));
  if (!opener) throw new Error(`${name} is not of a kind that Borescope opens.`);
  return opener;
}
