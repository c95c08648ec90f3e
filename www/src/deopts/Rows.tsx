import { useEffect, useRef, useState } from "preact/hooks";
import type { DeoptFold, DeoptList, DeoptRow } from "#engine";
import { useDoc } from "../model/index.ts";
import { revealInPane } from "../ui/index.ts";
import { baseName } from "./choose.ts";
import { choose } from "./follow.ts";
import { called, TAB } from "./state.ts";

const ROWS_AT_ONCE = 100;

const FOLDS: Record<DeoptFold, string> = {
  node: "in Node’s own code",
  osr: "for on-stack replacement, which is routine",
  elsewhere: "in functions that are not in the files given",
};

type Numbered = [step: number, row: DeoptRow];

export function Rows({ list: { rows, invalidations } }: { list: DeoptList }) {
  const step = useDoc().stepAt(TAB) ?? 0;
  const within = (fold: string | undefined) =>
    [...rows.entries()].filter(([, row]) => (row.fold ?? undefined) === fold);
  const own = within(undefined);
  return (
    <div class="deopt-rows">
      {own.length > 0 && <Table label="Deoptimizations" rows={own} />}
      {own.length === 0 && <p class="message">Nothing here needs your attention.</p>}
      {Object.entries(FOLDS).map(([fold, why]) => {
        const folded = within(fold);
        const total = folded.reduce((sum, [, { count }]) => sum + count, 0);
        return (
          total > 0 && (
            <details key={fold} open={rows[step]?.fold === fold}>
              <summary>
                {total.toLocaleString("en")} {why}
              </summary>
              <Table label={`Deoptimizations ${why}`} rows={folded} />
            </details>
          )
        );
      })}
      {invalidations.length > 0 && (
        <details>
          <summary>Optimized code that was discarded between calls</summary>
          <ul>
            {invalidations.slice(0, ROWS_AT_ONCE).map(({ function: name, cause, count }) => (
              <li key={`${name} ${cause}`}>
                {count}× <code>{called(name)}</code>: {cause}
              </li>
            ))}
            {invalidations.length > ROWS_AT_ONCE && (
              <li>and {invalidations.length - ROWS_AT_ONCE} more, which borescope deopts lists</li>
            )}
          </ul>
        </details>
      )}
    </div>
  );
}

function Table({ label, rows }: { label: string; rows: Numbered[] }) {
  const doc = useDoc();
  const current = doc.stepAt(TAB);
  const [wanted, setWanted] = useState(ROWS_AT_ONCE);
  const shown = Math.max(wanted, rows.findIndex(([step]) => step === current) + 1);
  const body = useRef<HTMLTableSectionElement>(null);
  useEffect(() => revealInPane(body.current?.querySelector(".current")), [current]);
  return (
    <>
      <table aria-label={label}>
        <thead>
          <tr>
            <th>Times</th>
            <th>Function</th>
            <th>Reason</th>
            <th>Place</th>
            <th>Tier</th>
          </tr>
        </thead>
        <tbody ref={body}>
          {rows.slice(0, shown).map(([step, { count, function: name, reason, place, tiers }]) => (
            <tr
              key={step}
              class={step === current ? "current" : undefined}
              onClick={() => (step === current ? choose(doc, step) : doc.goToStep(TAB, step))}
            >
              <td>{count.toLocaleString("en")}</td>
              <td class="code">{called(name)}</td>
              <td>
                <button type="button" aria-current={step === current}>
                  {reason}
                </button>
              </td>
              <td class="code" title={place.file ?? undefined}>
                {place.line ? `${baseName(place.file ?? "")}:${place.line}` : `@${place.offset}`}
              </td>
              <td>{tiers.join(", ")}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {shown < rows.length && (
        <button type="button" class="button" onClick={() => setWanted(2 * shown)}>
          Show more of the {rows.length.toLocaleString("en")} places
        </button>
      )}
    </>
  );
}
