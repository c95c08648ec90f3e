import { MAX_NAME_LENGTH } from "../../../link/schema.ts";
import { closeDialog } from "../state/dialog.ts";
import { inspected } from "../state/inspected.ts";
import { selection } from "../state/marks.ts";
import { givenNames, inferredNames, nameRegister } from "../state/names.ts";

const LISTED = 120;

export function Names() {
  const all = inspected.value?.summary.registers ?? [];
  const selected = selection.value.register;
  const listed = new Set([...all.slice(0, LISTED), ...(selected ? [selected] : [])]);
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        closeDialog();
      }}
    >
      <p>
        A name shows beside its register in every view, and goes into the link.
        {all.length > LISTED && " To name a register that is not listed, select it first."}
      </p>
      <div class="name-grid">
        {[...listed].map((register) => (
          <label key={register}>
            <span class="code">{register}</span>
            <input
              autofocus={register === selected}
              maxLength={MAX_NAME_LENGTH}
              spellcheck={false}
              placeholder={inferredNames.value[register]}
              value={givenNames.value[register] ?? ""}
              onInput={(event) => nameRegister(register, event.currentTarget.value)}
            />
          </label>
        ))}
      </div>
      <div class="actions">
        <span class="spacer" />
        <button type="submit" class="button primary">
          Done
        </button>
      </div>
    </form>
  );
}
