/** The values that the plots and trip counts are computed for. */

import { useDoc } from "../model/index.ts";
import { runArguments } from "./seen.ts";

interface Props {
  parameters: string[];
  rejected: string[];
}

export function ArgumentFields({ parameters, rejected }: Props) {
  const doc = useDoc();
  const { loopArguments, nameOf } = doc;
  if (parameters.length === 0) return <span class="muted">No formula needs an argument.</span>;
  const isRejected = (register: string) => rejected.some((text) => text.startsWith(`${register}=`));
  const ofRun = runArguments(doc);
  const differing = parameters.filter((register) => {
    const typed = loopArguments.value[register]?.trim();
    return typed && register in ofRun && typed !== ofRun[register];
  });
  const takeTheRuns = () => {
    const typed = Object.entries(loopArguments.value);
    loopArguments.value = Object.fromEntries(typed.filter(([it]) => !differing.includes(it)));
  };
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
            placeholder={ofRun[register] ?? "number"}
            autocomplete="off"
            spellcheck={false}
            aria-invalid={isRejected(register)}
            onInput={({ currentTarget }) => {
              loopArguments.value = { ...loopArguments.value, [register]: currentTarget.value };
            }}
          />
        </label>
      ))}
      {differing.length > 0 && (
        <button type="button" class="link" onClick={takeTheRuns}>
          Predict for the run’s: {differing.map((it) => `${it} = ${ofRun[it]}`).join(", ")}
        </button>
      )}
      {parameters.some(isRejected) && (
        <span class="loop-rejected" role="alert">
          Type a number, true or false.
        </span>
      )}
    </>
  );
}
