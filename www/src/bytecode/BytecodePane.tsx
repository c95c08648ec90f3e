import { type Dialog, registerKeys, showDialog, useDoc } from "../model/index.ts";
import { focusText } from "../model/keys.ts";
import { lazyEditor } from "../ui/editor/lazyEditor.ts";
import { DialogButton, lazy, Problems } from "../ui/index.ts";
import { outputOffsetsOf, showsRaw } from "./analysed.ts";
import "../ui/editor/editor.css";
import "./bytecode.css";

const useEditor = lazyEditor(import("./editor.ts"));

const NAMES: Dialog = {
  title: "Register names",
  Body: lazy(async () => (await import("./Names.tsx")).Names),
};

registerKeys("Page", [
  { keys: ["i"], does: "Edit the text; Escape leaves it", run: (_, doc) => focusText(doc) },
  { keys: ["F2"], does: "Name registers", run: () => showDialog(NAMES) },
]);

registerKeys("Bytecode editor", [
  { keys: ["Ctrl+Space"], does: "Complete a mnemonic" },
  { keys: ["F1"], does: "Explain the bytecode at the caret" },
  { keys: ["Ctrl+Enter"], does: "Enter the loop at the caret by OSR, or stop doing so" },
]);

export function BytecodePane() {
  const doc = useDoc();
  const toggleRaw = () => {
    showsRaw.value = !showsRaw.value;
  };
  return (
    <div class="bytecode-section" data-takes="listing">
      <div class="toolbar">
        <h2 class="caption">Bytecode</h2>
        {outputOffsetsOf(doc).value && (
          <span class="muted hint" title="A dot marks a line that gave no instruction">
            with the optimized offsets
          </span>
        )}
        <span class="spacer" />
        <DialogButton dialog={NAMES} look="muted">
          Name registers
        </DialogButton>
        <button
          type="button"
          class="button muted"
          title="Show source positions, addresses and raw bytes"
          aria-pressed={showsRaw.value}
          onClick={toggleRaw}
        >
          Raw text
        </button>
      </div>
      <div class="fill">
        <div class="editor bytecode-editor" ref={useEditor()} />
      </div>
      {doc.input.value === "listing" && <Problems goTo={doc.goToLine} />}
    </div>
  );
}
