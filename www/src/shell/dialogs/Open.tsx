import { useRef, useState } from "preact/hooks";
import { desk, report } from "../../model/index.ts";
import { kindOfText } from "../../model/sniff.ts";
import { recall, remember } from "../../ui/preferences.ts";
import { openFiles, openText } from "../opening/files.ts";
import { Recent } from "./Recent.tsx";

const TYPED = "typed-to-open";
/** Stands in where the browser would not store it. */
let unstored: string | undefined;

export function Open() {
  const [text, setText] = useState(() => unstored ?? recall(TYPED) ?? "");
  const fileInput = useRef<HTMLInputElement>(null);
  const type = (typed: string) => {
    unstored = remember(TYPED, typed) ? undefined : typed;
    setText(typed);
  };
  const open = () => openText(text).then(() => type(""), report);
  const isSource = kindOfText(text) !== "listing";
  return (
    <>
      <div class="actions">
        <button
          type="button"
          class="button outlined"
          onClick={() => desk.open({ input: "source" })}
        >
          Write JavaScript
        </button>
        <button
          type="button"
          class="button outlined"
          onClick={() => desk.open({ input: "listing" })}
        >
          Write bytecode
        </button>
        <button type="button" class="button outlined" onClick={() => fileInput.current?.click()}>
          Choose a file…
        </button>
        <input
          ref={fileInput}
          type="file"
          multiple
          hidden
          onChange={({ currentTarget }) =>
            openFiles([...(currentTarget.files ?? [])]).catch(report)
          }
        />
      </div>
      <p>
        Or paste or drop it, here or anywhere on the page: JavaScript, TypeScript, or what{" "}
        <code>node --print-bytecode</code> prints.
      </p>
      <textarea
        class="code"
        aria-label="Text to open"
        data-takes="either"
        rows={5}
        wrap="off"
        spellcheck={false}
        value={text}
        onInput={(event) => type(event.currentTarget.value)}
      />
      {unstored && (
        <p class="problem warning" role="alert">
          The browser would not store this text, so a reload before you open it would lose it.
        </p>
      )}
      {text.trim() && (
        <div class="actions">
          <span class="spacer" />
          <button type="button" class="button primary" onClick={open}>
            Open as {isSource ? "JavaScript" : "bytecode"}
          </button>
        </div>
      )}
      <Recent />
    </>
  );
}
