/** Pastes and drops. Each is taken for what it is, wherever it lands. */

import { signal } from "@preact/signals";
import { report } from "../../model/index.ts";
import { isTextField } from "../../model/keys.ts";
import { LAST_RESORT } from "../../model/registry.ts";
import { headersIn, kindOfText } from "../../model/sniff.ts";
import { HEAD_LENGTH, openerOf, openFiles, openText } from "./files.ts";

/** No one function's listing is pasted by hand at this size without a header. */
const LARGE_LISTING = 200_000;

/** A file is being dragged over the page. */
export const dragging = signal(false);

/** Listens in the capture phase, so that a dump never reaches an editor. */
export function acceptPastesAndDrops(): void {
  addEventListener("paste", (event) => take(event, event.clipboardData), true);
  addEventListener("drop", (event) => take(event, event.dataTransfer), true);
  addEventListener("dragover", onDrag, true);
  addEventListener("dragleave", onDrag, true);
}

function take(event: Event, transfer: DataTransfer | null): void {
  dragging.value = false;
  const [files, text] = [[...(transfer?.files ?? [])], transfer?.getData("text/plain") ?? ""];
  const hasFiles = files.length > 0 && (event.type === "drop" || !text);
  if (!hasFiles && !opensByItself(text, event.target)) return;
  event.preventDefault();
  event.stopPropagation();
  (hasFiles && transfer ? filesIn(transfer).then(openFiles) : openText(text)).catch(report);
}

/** A folder stands for the files directly in it. The entries are gone once the event is over. */
async function filesIn({ items }: DataTransfer): Promise<File[]> {
  const found = [...items].map((item) => {
    const entry = item.webkitGetAsEntry();
    return entry?.isDirectory ? listFolder(entry as FileSystemDirectoryEntry) : item.getAsFile();
  });
  return (await Promise.all(found)).flatMap((files) => files ?? []);
}

async function listFolder(folder: FileSystemDirectoryEntry): Promise<File[]> {
  const [reader, files] = [folder.createReader(), [] as FileSystemFileEntry[]];
  const next = () => new Promise<FileSystemEntry[]>((...settle) => reader.readEntries(...settle));
  for (let entries = await next(); entries.length > 0; entries = await next()) {
    files.push(...entries.filter((it): it is FileSystemFileEntry => it.isFile));
  }
  const shown = files.filter(({ name }) => !name.startsWith("."));
  if (shown.length === 0) throw new Error(`The folder ${folder.name} has no files directly in it.`);
  return Promise.all(shown.map((it) => new Promise<File>((...settle) => it.file(...settle))));
}

/** Or else it goes in at the caret. A field says with `data-takes` what kind of text it is for. */
function opensByItself(text: string, target: EventTarget | null): boolean {
  if (!text.trim()) return false;
  const takes =
    target instanceof Element && target.closest<HTMLElement>("[data-takes]")?.dataset.takes;
  if (!isTextField(target)) return true;
  if (!takes) return false;
  const head = text.slice(0, HEAD_LENGTH);
  // Source and listings are the openers of last resort, and all others take whole files.
  if ((openerOf("", head)?.order ?? 0) < LAST_RESORT) return true;
  const kind = kindOfText(head);
  if (kind === "listing" && (headersIn(head) > 0 || text.length > LARGE_LISTING)) return true;
  if (kind === "listing") return takes === "source" && text.trim().includes("\n");
  return kind === "source" && takes === "listing";
}

function onDrag(event: DragEvent): void {
  const hasFiles = event.dataTransfer?.types.includes("Files") ?? false;
  if (hasFiles || !isTextField(event.target)) event.preventDefault();
  if (!hasFiles) return;
  event.stopPropagation();
  dragging.value = event.type === "dragover" || event.relatedTarget !== null;
}
