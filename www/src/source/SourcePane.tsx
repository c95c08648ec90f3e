import { localServer } from "../engine/local-server.ts";
import { useDoc } from "../model/index.ts";
import { useEditor } from "../ui/editor/useEditor.ts";
import { Problems, Splitter } from "../ui/index.ts";
import "../ui/editor/editor.css";

export function SourcePane() {
  const { input } = useDoc();
  return (
    <>
      <div class="source-section" data-takes="source">
        <div class="toolbar">
          <h2 class="caption">JavaScript</h2>
          <span class="spacer" />
          <span class="muted hint">
            {localServer ? "compiled as you type, never run" : "read-only"}
          </span>
        </div>
        <div class="fill">
          <div class="editor" ref={useEditor(() => import("./editor.ts"))} />
        </div>
        {input.value === "source" && <Problems />}
      </div>
      <Splitter label="Height of the script" property="--source-height" sizes="before" stacked />
    </>
  );
}
