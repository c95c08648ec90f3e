/** Type feedback for one instruction. While the Node panel covers this one, it has the menu. */

import type { FeedbackSite, Hint } from "#engine";
import { useAtCursor, useDoc, useQuery } from "../../../model/index.ts";
import { lineOf } from "../../../model/timeline.ts";
import { Choice } from "./Choice.tsx";

function spoken(hint: Hint): string {
  return hint === "NeverRan" ? "never ran" : hint;
}

function useSiteAtCursor(): FeedbackSite | undefined {
  return useAtCursor("feedbackSite", (timelines, at) => [lineOf(timelines, at)]).value;
}

export function Feedback({ recorded }: { recorded: boolean }) {
  const { inspected, options, selection, setOptions } = useDoc();
  const site = useSiteAtCursor();
  const origin = inspected.value?.options.feedback ? "a run" : "the listing";
  const { hints } = options.value;
  return (
    <>
      {site ? (
        selection.value.node === undefined && <Menu site={site} />
      ) : (
        <p class="muted">
          {recorded ? `Type feedback comes from ${origin}.` : "No type feedback is recorded."} Step
          to an operation to choose its own.
        </p>
      )}
      {hints.length > 0 && (
        <p class="muted">
          Chosen: {hints.map(({ offset, hint }) => `${spoken(hint)} at @${offset}`).join(", ")}.{" "}
          <button type="button" class="link" onClick={() => setOptions({ hints: [] })}>
            Clear
          </button>
        </p>
      )}
    </>
  );
}

/** For the instruction at the cursor, or else the one that made the node. */
export function NodeFeedback({ line }: { line: number }) {
  const [atCursor, own] = [useSiteAtCursor(), useQuery("feedbackSite", [line]).value];
  const site = atCursor ?? own;
  return site ? <Menu site={site} /> : null;
}

function Menu({ site }: { site: FeedbackSite }) {
  const { options, setOptions } = useDoc();
  const { hints } = options.value;
  const choose = (hint: Hint | undefined) => {
    const others = hints.filter(({ offset }) => offset !== site.offset);
    setOptions({ hints: hint ? [...others, { offset: site.offset, hint }] : others });
  };
  return (
    <Choice
      label={`Feedback of ${site.mnemonic}`}
      value={hints.find(({ offset }) => offset === site.offset)?.hint}
      unset={site.recorded ? `${spoken(site.recorded)} (recorded)` : "not known"}
      choices={site.choices.map((hint) => [hint, spoken(hint)] as const)}
      onChange={choose}
    />
  );
}
