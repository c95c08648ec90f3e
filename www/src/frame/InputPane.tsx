import { useComputed } from "@preact/signals";
import { readsOutput } from "../editor/analysed.ts";
import { BytecodeEditor } from "../editor/BytecodeEditor.tsx";
import { SourcePane } from "../editor/SourcePane.tsx";
import { picked } from "../input/collection.ts";
import { sourceEditable, sourceError } from "../input/javascript.ts";
import { opens } from "../state/dialog.ts";
import { comparison, source } from "../state/document.ts";
import { registerKeys } from "../state/keys.ts";
import { Guard } from "./Guard.tsx";
import { Problems } from "./Problems.tsx";
import { Splitter } from "./Splitter.tsx";

registerKeys("Page", [
  {
    keys: ["i"],
    does: "Edit the bytecode; Escape leaves it",
    run: () => document.querySelector<HTMLElement>(".bytecode-section [role=textbox]")?.focus(),
  },
  { keys: ["F2"], does: "Name registers", run: opens("names") },
]);

export function InputPane() {
  // An emptied script keeps its pane, so that the user can go on typing.
  const hasSource = useComputed(
    () =>
      source.value !== "" ||
      picked.value?.collection.stored.source !== undefined ||
      (sourceEditable.value && comparison.value !== ""),
  ).value;
  return (
    <div class="input-pane">
      {hasSource && <SourceSection />}
      {hasSource && (
        <Splitter label="Height of the script" property="--source-height" sizes="before" stacked />
      )}
      <div class="bytecode-section" data-takes-listings>
        <div class="toolbar">
          <h2 class="caption">Bytecode</h2>
          {readsOutput.value && (
            <span class="muted hint" title="The other views give the offsets of its output">
              the optimizer’s input
            </span>
          )}
          <span class="spacer" />
          <button
            type="button"
            class="button muted"
            aria-haspopup="dialog"
            onClick={opens("names")}
          >
            Name registers
          </button>
        </div>
        <div class="fill">
          <Guard>
            <BytecodeEditor />
          </Guard>
        </div>
        <Problems />
      </div>
    </div>
  );
}

function SourceSection() {
  const error = sourceError.value;
  return (
    <div class="source-section">
      <div class="toolbar">
        <h2 class="caption">JavaScript</h2>
        <span class="spacer" />
        {sourceEditable.value ? (
          <span class="muted hint">compiled as you type, never run</span>
        ) : (
          <button
            type="button"
            class="button muted"
            aria-haspopup="dialog"
            onClick={opens("command")}
          >
            Read-only: compile your own
          </button>
        )}
      </div>
      <div class="fill">
        <Guard>
          <SourcePane />
        </Guard>
      </div>
      {error && (
        <p class="problem error" role="alert">
          Line {error.line}, column {error.column}: {error.message}
        </p>
      )}
    </div>
  );
}
