import type { SourceKind } from "#engine";
import { localServer } from "../engine/local-server.ts";
import { type Dialog, useDoc } from "../model/index.ts";
import { lazyEditor } from "../ui/editor/lazyEditor.ts";
import { classes, DialogButton, lazy, Problems, Splitter } from "../ui/index.ts";
import "../ui/editor/editor.css";

const useEditor = lazyEditor(import("./editor.ts"));

const KINDS: Record<SourceKind, string> = {
  script: "Script",
  commonjs: "CommonJS",
  module: "Module",
};

const CONFIRM: Dialog = {
  title: "Check with Node",
  Body: lazy(async () => (await import("./Confirm.tsx")).Confirm),
};

export function SourcePane() {
  const doc = useDoc();
  const main = doc.input.value === "source";
  return (
    <>
      <div class={classes("source-section", { main })} data-takes="source">
        <div class="toolbar">
          <h2 class="caption">Source</h2>
          {main ? <Settings /> : <span class="muted hint">edit it to compile it here</span>}
        </div>
        <div class="fill">
          <div class="editor" ref={useEditor()} />
        </div>
        {main && <Problems goTo={doc.focus} />}
      </div>
      <Splitter label="Height of the script" property="--source-height" sizes="before" stacked />
    </>
  );
}

function Settings() {
  const { kind, typescript, inspected, title } = useDoc();
  const detected = inspected.value?.program.kind;
  const assumed = detected ?? (kind.value === "node" ? "commonjs" : "script");
  return (
    <>
      <select
        class="quiet"
        aria-label="Language"
        value={String(typescript.value)}
        onChange={({ currentTarget }) => {
          typescript.value = currentTarget.value === "true";
        }}
      >
        <option value="false">JavaScript</option>
        <option value="true">TypeScript</option>
      </select>
      <select
        class="quiet"
        aria-label="Kind of file"
        title="It decides where top-level variables live, and whether the code is strict"
        value={kind.value === null || kind.value === "node" ? assumed : kind.value}
        onChange={({ currentTarget }) => {
          kind.value = currentTarget.value as SourceKind;
        }}
      >
        {Object.entries(KINDS).map(([value, label]) => (
          <option key={value} value={value}>
            {label}
          </option>
        ))}
      </select>
      <span class="muted hint file-name">{title.value}</span>
      {localServer && (
        <DialogButton dialog={CONFIRM} look="muted">
          <span>
            Check<span class="if-room"> with Node</span>
          </span>
        </DialogButton>
      )}
    </>
  );
}
