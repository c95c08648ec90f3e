/** The values that the plots and trip counts are computed for. */

import { useDoc } from "../model/index.ts";

/** As the engine reads them: `a1=10`. */
export function spellArguments(typed: Record<string, string>): string[] {
  const filled = Object.entries(typed).filter(([, text]) => text.trim() !== "");
  return filled.map(([register, text]) => `${register}=${text}`);
}

interface Props {
  parameters: string[];
  rejected: string[];
}

export function ArgumentFields({ parameters, rejected }: Props) {
  const { loopArguments, nameOf } = useDoc();
  if (parameters.length === 0) return <span class="muted">No formula needs an argument.</span>;
  const isRejected = (register: string) => rejected.some((text) => text.startsWith(`${register}=`));
  return (
    <>
      <span class="caption">Arguments</span>
      {parameters.map((register) => (
        <label key={register} class="loop-argument">
          <span class="code">
            {register}
            {nameOf(register) && <i> {nameOf(register)}</i>}
          </span>
          <input
            value={loopArguments.value[register] ?? ""}
            placeholder="number"
            autocomplete="off"
            spellcheck={false}
            aria-invalid={isRejected(register)}
            onInput={({ currentTarget }) => {
              loopArguments.value = { ...loopArguments.value, [register]: currentTarget.value };
            }}
          />
        </label>
      ))}
      {parameters.some(isRejected) && (
        <span class="loop-rejected" role="alert">
          Type a number, true or false.
        </span>
      )}
    </>
  );
}
