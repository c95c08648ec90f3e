import { MAX_NAME_LENGTH } from "../../../link/schema.ts";
import { closeDialog, useDoc } from "../model/index.ts";

const LISTED = 120;

export function Names() {
  const { givenNames, inspected, selection, variableNames } = useDoc();
  /** An empty name removes the user's own. */
  const nameRegister = (register: string, name: string) => {
    const { [register]: _, ...others } = givenNames.value;
    givenNames.value = name ? { ...others, [register]: name } : others;
  };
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
              placeholder={variableNames.value[register]}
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
