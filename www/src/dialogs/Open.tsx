import { useRef, useState } from "preact/hooks";
import { decodeDraft } from "../../../link/draft.ts";
import { openFile } from "../input/files.ts";
import { openJavaScript } from "../input/javascript.ts";
import { localServer } from "../input/local-server.ts";
import { openListing } from "../input/open.ts";
import { openDraft } from "../navigation/arrive.ts";
import { type Recent, recentDrafts } from "../navigation/drafts.ts";
import { closeDialog, opens } from "../state/dialog.ts";
import { report } from "../state/notice.ts";

const STARTER = "function f(a, b) {\n  return a + b;\n}\n";

/** Outlives the dialog, so that closing it by accident loses nothing. */
let typed = "";

function leaveFor(opening: Promise<void>): void {
  closeDialog();
  opening.catch(report);
}

export function Open() {
  const [text, setText] = useState(typed);
  const fileInput = useRef<HTMLInputElement>(null);
  return (
    <>
      <p>
        Paste or drop what <code>node --print-bytecode</code> prints, anywhere on the page: one
        function, a whole dump, a fragment or a golden file. With <code>--no-ignition-reo</code>,
        the Optimizer tab has work to show.
      </p>
      <textarea
        class="code"
        aria-label="Text to open"
        data-takes-listings
        rows={7}
        wrap="off"
        spellcheck={false}
        placeholder={"Ldar a0\nAddSmi [1], [0]\nReturn"}
        value={text}
        onInput={(event) => {
          typed = event.currentTarget.value;
          setText(typed);
        }}
      />
      <div class="actions">
        <button type="button" class="button outlined" onClick={() => fileInput.current?.click()}>
          Choose a file…
        </button>
        <input
          ref={fileInput}
          type="file"
          hidden
          onChange={({ currentTarget: { files } }) => files?.[0] && leaveFor(openFile(files[0]))}
        />
        <span class="spacer" />
        <button
          type="button"
          class="button outlined"
          onClick={
            localServer
              ? () => leaveFor(openJavaScript(text || STARTER, "JavaScript"))
              : opens("command")
          }
        >
          {localServer && text ? "Compile as JavaScript" : "Write JavaScript"}
        </button>
        <button
          type="button"
          class="button primary"
          disabled={!text.trim()}
          onClick={() => leaveFor(openListing(text, "Pasted dump"))}
        >
          Open as bytecode
        </button>
      </div>
      <RecentDrafts />
    </>
  );
}

function RecentDrafts() {
  const recent = recentDrafts();
  if (recent.length === 0) return null;
  const reopen = ({ draft }: Recent) => {
    const decoded = decodeDraft(draft);
    if (decoded) leaveFor(openDraft(decoded));
  };
  return (
    <section aria-label="Recent">
      <h3 class="caption">Recent, kept in this browser</h3>
      {recent.map((item) => (
        <button key={item.entry} type="button" class="choice row" onClick={() => reopen(item)}>
          <code>{item.title || "(anonymous)"}</code>
          <span class="muted">{new Date(item.time).toLocaleString()}</span>
        </button>
      ))}
    </section>
  );
}
