import { BytecodeEditor } from "../editor/BytecodeEditor.tsx";
import { SourcePane } from "../editor/SourcePane.tsx";
import { source } from "../state/document.ts";

export function InputPane() {
  return (
    <div class="input-pane">
      {source.value && (
        <section class="source-section">
          <div class="fill">
            <SourcePane />
          </div>
        </section>
      )}
      <section class="bytecode-section">
        <div class="fill">
          <BytecodeEditor />
        </div>
      </section>
    </div>
  );
}
