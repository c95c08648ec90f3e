import { useEditor } from "./useEditor.ts";
import "./editor.css";

export function SourcePane() {
  return <div class="editor" ref={useEditor(() => import("./source/editor.ts"))} />;
}
