import { dialog } from "../model/dialog.ts";
import { type Dialog, type Doc, showDialog } from "../model/index.ts";
import { lazy } from "../ui/index.ts";

export const PICKER: Dialog = {
  title: "Functions",
  Body: lazy(async () => (await import("./Picker.tsx")).Picker),
};

/** Once a file has compiled, if it has several functions besides its top level and is untouched. */
export function offerFunctions(doc: Doc): void {
  const opened = doc.source.peek();
  let isFirst = true;
  doc.watch(() => {
    const program = doc.inspected.value?.program;
    if (!program || !isFirst) return;
    isFirst = false;
    const hasSeveral = program.functions.filter((it) => !it.isTopLevel).length > 1;
    // The user may have opened another dialog meanwhile.
    if (program.origin.text === opened && hasSeveral && !dialog.peek()) {
      showDialog({ ...PICKER, doc });
    }
  });
}
