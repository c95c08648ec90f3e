/** Files and the clipboard. */

import { signal } from "@preact/signals";
import { closeDialog, dialog } from "../state/dialog.ts";
import { turboFile } from "../state/document.ts";
import { isTextField } from "../state/keys.ts";
import { report } from "../state/notice.ts";
import { standsAlone } from "./edit.ts";
import { openJavaScript } from "./javascript.ts";
import { localServer, type SourceKind, servedFile } from "./local-server.ts";
import { openListing } from "./open.ts";
import { readText } from "./read.ts";

const MAX_FILE_MB = 256;
const KINDS: Record<string, SourceKind> = { mjs: "module", cjs: "commonjs" };

/** A file is being dragged over the page. */
export const dragging = signal(false);

export async function openFile(file: File): Promise<void> {
  closeDialog();
  if (file.size > MAX_FILE_MB * 2 ** 20) {
    throw new Error(`${file.name} is larger than the limit of ${MAX_FILE_MB} MB.`);
  }
  const extension = file.name.split(".").at(-1)?.toLowerCase() ?? "";
  const isJavaScript = ["js", "mjs", "cjs"].includes(extension);
  if (isJavaScript && !localServer) {
    dialog.value = "command";
    return;
  }
  const text = await readText(file);
  if (isJavaScript) return openJavaScript(text, file.name, KINDS[extension]);
  if (extension !== "json") return openListing(text, file.name, file);
  turboFile.value = { name: file.name, text };
}

export async function openServedFile(): Promise<void> {
  const file = await servedFile();
  if (file?.type === "javascript") await openJavaScript(file.text, file.name, file.kind);
  else if (file) await openListing(file.text, file.name);
}

/** Listens in the capture phase, so that a dump never reaches the editor. */
export function acceptPastesAndDrops(): void {
  addEventListener("paste", onPaste, true);
  addEventListener("dragover", onDrag, true);
  addEventListener("dragleave", onDrag, true);
  addEventListener("drop", onDrag, true);
}

function onPaste(event: ClipboardEvent): void {
  const { target, clipboardData } = event;
  const text = clipboardData?.getData("text/plain") ?? "";
  const takesListings = target instanceof Element && target.closest("[data-takes-listings]");
  if (isTextField(target) ? !(takesListings && standsAlone(text)) : !text.trim()) return;
  event.preventDefault();
  event.stopPropagation();
  closeDialog();
  openListing(text, "Pasted dump").catch(report);
}

function onDrag(event: DragEvent): void {
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  event.stopPropagation();
  dragging.value = event.type === "dragover" || event.relatedTarget !== null;
  const [file] = event.dataTransfer.files;
  if (event.type === "drop" && file) openFile(file).catch(report);
}
