import type { Place } from "#engine";
import { useDoc } from "../../model/index.ts";
import { Panel } from "../../ui/index.ts";
import type { Moment } from "../model/moment.ts";
import { movesOf } from "../model/moves.ts";

export function Stack({ moment: { place, stack, depth } }: { moment: Moment }) {
  const { goTo } = movesOf(useDoc());
  const more = depth - 1 - stack.length;
  return (
    <Panel title="Call stack">
      <ol class="run-stack">
        <li>
          <b>{place.name}</b> <Where {...place} />
        </li>
        {stack.map((caller, level) => (
          <li key={level}>
            <button
              type="button"
              class="link"
              title="Go back to the step that made this call"
              onClick={() => goTo(caller.step)}
            >
              {caller.name}
            </button>{" "}
            <Where {...caller} />
          </li>
        ))}
      </ol>
      {more > 0 && <p class="muted">and {more.toLocaleString("en")} more</p>}
    </Panel>
  );
}

function Where({ offset, sourceLine }: Place) {
  return (
    <span class="muted">
      @{offset}
      {sourceLine !== undefined && `, line ${sourceLine}`}
    </span>
  );
}
