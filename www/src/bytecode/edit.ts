import type { Edit } from "../model/anchors/edits.ts";
import { type Doc, inform } from "../model/index.ts";

export function editBytecode(doc: Doc, text: string, edits: Edit[]): void {
  const wasCompiled = doc.input.peek() === "source";
  doc.edit("listing", text, edits);
  if (!wasCompiled) return;
  inform("This bytecode is now yours to edit, and no longer follows the source.", {
    label: "Go back to the source",
    run: () => history.back(),
  });
}
