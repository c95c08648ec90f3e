import { type Dialog, registerKeys, showDialog, useDoc } from "../model/index.ts";
import { lazyEditor } from "../ui/editor/lazyEditor.ts";
import { IconButton, lazy, Problems } from "../ui/index.ts";
import { showsRaw } from "./analysed.ts";
import { ReadsChoice } from "./ReadsChoice.tsx";
import "../ui/editor/editor.css";
import "./bytecode.css";

const useEditor = lazyEditor(import("./editor.ts"));

const NAMES: Dialog = {
  title: "Register names",
  Body: lazy(async () => (await import("./Names.tsx")).Names),
};

registerKeys("Page", [
  { keys: ["i"], does: "Edit the text; Escape leaves it", run: (_, doc) => doc.focus() },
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
        <ReadsChoice />
        <span class="spacer" />
        <IconButton icon="tag" label="Name registers" onClick={() => showDialog(NAMES)} />
        <IconButton icon="code" label="Raw text" pressed={showsRaw.value} onClick={toggleRaw} />
      </div>
      <div class="fill">
        <div class="editor bytecode-editor" ref={useEditor()} />
      </div>
      {doc.input.value === "listing" && <Problems goTo={({ line }) => doc.goToLine(line)} />}
    </div>
  );
}
