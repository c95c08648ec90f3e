import { copy, lastCopy } from "../clipboard.ts";

const REFUSED = "The browser refused the clipboard; select the text and copy it.";

export function CopyField({ label, text }: { label: string; text: string }) {
  const last = lastCopy.value;
  return (
    <div class="copy-field">
      <textarea
        class="code"
        aria-label={label}
        readOnly
        rows={2}
        value={text}
        onFocus={(event) => event.currentTarget.select()}
      />
      <button
        type="button"
        class="button outlined"
        aria-label={`Copy: ${label}`}
        onClick={() => copy(label, text)}
      >
        Copy
      </button>
      <p role="status">{last?.label === label && (last.isDone ? "Copied." : REFUSED)}</p>
    </div>
  );
}
