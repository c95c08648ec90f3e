import type { Diagnostic } from "#engine";
import type { LineAndColumn } from "../model/editing.ts";
import { useDoc } from "../model/index.ts";

const SHOWN = 20;

type GoTo = (place: LineAndColumn) => void;

/** Why the text has no result, or what the reader had to assume to get one. */
export function Problems({ goTo }: { goTo: GoTo }) {
  const { inputFailure, inspected, text, warnings } = useDoc();
  const failure = inputFailure.value;
  if (text.value === "" && !inspected.value) return null;
  if (!failure && warnings.value.length === 0) return null;
  return (
    <section class="problems" aria-label="Problems">
      {failure ? (
        <div role="alert">
          <List diagnostics={failure.diagnostics} goTo={goTo} />
          {failure.diagnostics.length === 0 && (
            <p class="problem error">
              {failure.message} <Retry />
            </p>
          )}
          {inspected.value && <p class="problem error">The views show the last good result.</p>}
        </div>
      ) : (
        <List diagnostics={warnings.value} goTo={goTo} />
      )}
    </section>
  );
}

export function Retry() {
  const { retry } = useDoc();
  return (
    <button type="button" class="link" onClick={retry}>
      Try again
    </button>
  );
}

function List({ diagnostics, goTo }: { diagnostics: Diagnostic[]; goTo: GoTo }) {
  return (
    <>
      {diagnostics.slice(0, SHOWN).map(({ severity, line, column, message }, index) => (
        <p key={index} class={`problem ${severity}`}>
          {line > 0 && (
            <button type="button" class="place" onClick={() => goTo({ line, column })}>
              Line {line}, column {column}:
            </button>
          )}{" "}
          {message
            .split(/`([^`]+)`/)
            .map((part, at) => (at % 2 === 0 ? part : <code key={at}>{part}</code>))}
        </p>
      ))}
      {diagnostics.length > SHOWN && (
        <p class="problem note">and {diagnostics.length - SHOWN} more</p>
      )}
    </>
  );
}
