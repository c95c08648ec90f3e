import { useEffect } from "preact/hooks";
import { registerKeys } from "../state/index.ts";
import { readsOutput } from "./analysed.ts";
import { followListing, showsRaw } from "./listing-view.ts";
import { useEditor } from "./useEditor.ts";
import "./editor.css";
import "./bytecode/bytecode.css";

registerKeys("Bytecode editor", [
  { keys: ["Ctrl+Space"], does: "Complete a mnemonic" },
  { keys: ["F1"], does: "Explain the bytecode at the caret" },
  { keys: ["Ctrl+Enter"], does: "Enter the loop at the caret by OSR, or stop doing so" },
]);

export function BytecodeEditor() {
  const parent = useEditor(() => import("./bytecode/editor.ts"));
  useEffect(followListing, []);
  const toggleRaw = () => {
    showsRaw.value = !showsRaw.value;
  };
  return (
    <>
      <div class="editor bytecode-editor" ref={parent} />
      <div class="editor-legend">
        <span class="legend-flow jump">jump</span>
        <span class="legend-flow loop">loop</span>
        <span class="legend-flow try">try</span>
        {readsOutput.value && (
          <span
            class="legend-output"
            title="The second column is the offset in the optimizer's output, which the other tabs cite. A dot marks a line that gave no instruction."
          >
            optimized offset
          </span>
        )}
        <span class="spacer" />
        <button
          type="button"
          class="button"
          title="Show source positions, addresses and raw bytes"
          aria-pressed={showsRaw.value}
          onClick={toggleRaw}
        >
          Raw text
        </button>
      </div>
    </>
  );
}
