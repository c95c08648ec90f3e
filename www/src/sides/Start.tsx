import { useEffect, useRef, useState } from "preact/hooks";
import { callEngine } from "../engine/index.ts";
import { choicesOf } from "../functions/choices.ts";
import { PICKER } from "../functions/dialog.ts";
import { type Desk, report, showDialog, useDoc } from "../model/index.ts";
import { LAST_RESORT } from "../model/registry.ts";
import { titleOfRelease } from "../shell/frame/VersionChoice.tsx";
import { claim } from "../shell/opening/files.ts";
import { deskBeside, duplicate } from "./arrange.ts";

/** Whether the file is source or a listing. A log or a trace is not one function. */
export async function openOn(onto: Desk, file: File): Promise<boolean> {
  const opener = await claim(file);
  if ((opener.order ?? 0) < LAST_RESORT) return false;
  await opener.open(file, onto);
  return true;
}

export function Start() {
  const doc = useDoc();
  const [releases, setReleases] = useState<string[]>([]);
  useEffect(() => void callEngine("sourceReleases", []).then(setReleases, report), []);
  const fileInput = useRef<HTMLInputElement>(null);
  const current = doc.options.value.v8 ?? doc.inspected.value?.summary.version;
  const hasOthers = choicesOf(doc).value.filter(({ isTopLevel }) => !isTopLevel).length > 1;
  const openFile = async (file: File | undefined) => {
    if (!file || (await openOn(deskBeside(doc), file))) return;
    throw new Error(`${file.name} is neither source nor a listing.`);
  };
  return (
    <>
      <Choice title="Duplicate and edit" run={() => duplicate(doc)}>
        A copy of this text, to change beside it
      </Choice>
      {hasOthers && (
        <Choice title="Another function" run={() => showDialog({ ...PICKER, doc: duplicate(doc) })}>
          From the same file
        </Choice>
      )}
      {doc.input.value === "source" &&
        releases
          .filter((v8) => v8 !== current)
          .map((v8) => (
            <Choice
              key={v8}
              title={titleOfRelease(v8)}
              run={() =>
                duplicate(doc, {
                  options: { ...doc.options.peek(), v8, osr: undefined, hints: [] },
                })
              }
            >
              The same source, as that release compiles it
            </Choice>
          ))}
      <Choice title="Another file…" run={() => fileInput.current?.click()}>
        Source, or a listing
      </Choice>
      <input
        ref={fileInput}
        type="file"
        hidden
        onChange={({ currentTarget }) => openFile(currentTarget.files?.[0]).catch(report)}
      />
    </>
  );
}

function Choice({ title, run, children }: { title: string; run(): void; children: string }) {
  return (
    <button type="button" class="choice" onClick={run}>
      <strong>{title}</strong>
      <span class="muted">{children}</span>
    </button>
  );
}
