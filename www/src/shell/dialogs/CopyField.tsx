import { useEffect, useState } from "preact/hooks";

interface CopyFieldProps {
  label: string;
  text: string;
  /** Copy it as soon as it is shown. */
  eager?: boolean;
}

export function CopyField({ label, text, eager = false }: CopyFieldProps) {
  const [outcome, setOutcome] = useState("");
  const copy = async () => {
    try {
      await navigator.clipboard.writeText(text);
      setOutcome("Copied.");
    } catch {
      setOutcome("The browser refused the clipboard; select the text and copy it.");
    }
  };
  useEffect(() => {
    if (eager) void copy();
  }, [text]);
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
      <button type="button" class="button outlined" aria-label={`Copy: ${label}`} onClick={copy}>
        Copy
      </button>
      <p role="status">{outcome}</p>
    </div>
  );
}
