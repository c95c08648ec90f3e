import type { ComponentChildren } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { type Doc, useDoc } from "../../model/index.ts";
import type { CALL } from "../model/fields.ts";
import { runnerOf } from "../model/runner.ts";

interface Props {
  label: string;
  field: typeof CALL;
  children?: ComponentChildren;
}

/** Half a call is never run: it counts on Enter, or when the field is left. */
export function CallField({ label, field, children }: Props) {
  const doc = useDoc();
  const kept = doc.field(field).value;
  const [typed, setTyped] = useState(kept);
  useLayoutEffect(() => setTyped(kept), [kept]);
  const submit = () => runnerOf(doc).submit(field, typed);
  return (
    <form
      class="toolbar run-call"
      onSubmit={(event) => {
        event.preventDefault();
        submit();
      }}
    >
      <label>
        <span class="caption">{label}</span>
        <input
          class="code"
          value={typed}
          placeholder={patternOf(doc)}
          autocomplete="off"
          autocapitalize="off"
          spellcheck={false}
          onInput={({ currentTarget }) => setTyped(currentTarget.value)}
          onBlur={() => typed !== kept && submit()}
          onKeyDown={({ key, currentTarget }) => key === "Escape" && currentTarget.blur()}
        />
      </label>
      {children}
    </form>
  );
}

/** Such as `sum(a, n)`. */
function patternOf(doc: Doc): string {
  const shown = doc.inspected.value;
  const name = runnerOf(doc).recording.value?.listingName ?? shown?.summary.name;
  const parameters = shown?.summary.registers.filter((register) => register.startsWith("a")) ?? [];
  const names = parameters.slice(0, 8).map((register) => doc.nameOf(register) ?? register);
  return name ? `${name}(${names.join(", ")})` : "Code to run after the file";
}
