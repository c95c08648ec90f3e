import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { AlignedInstruction, AlignedRow } from "#engine";
import { type Doc, marksLine, useDoc } from "../model/index.ts";
import { classes, cue } from "../ui/index.ts";
import { sidesOf, TAB } from "./state.ts";

const ROW_HEIGHT = 20;
/** Only these are in the document, so a function's length does not matter. */
const ROWS_DRAWN = 150;
const ROWS_ABOVE = 3;

export function Aligned({ second }: { second: Doc }) {
  const doc = useDoc();
  const { report, differences } = sidesOf(doc);
  const rows = report.value.value?.aligned?.rows ?? [];
  const current = differences.value[doc.stepAt(TAB) ?? 0];
  const box = useRef<HTMLDivElement>(null);
  const [top, setTop] = useState(0);

  useLayoutEffect(() => {
    if (!box.current || !current) return;
    const { scrollTop, clientHeight } = box.current;
    const highest = (current.from - ROWS_ABOVE) * ROW_HEIGHT;
    const lowest = (current.from + current.rows.length + 1) * ROW_HEIGHT - clientHeight;
    box.current.scrollTop = Math.min(highest, Math.max(lowest, scrollTop));
  }, [current?.from, cue.value]);

  const from = Math.max(0, Math.min(Math.floor(top / ROW_HEIGHT), rows.length) - ROWS_DRAWN / 3);
  const isCurrent = (at: number) =>
    current !== undefined && current.from <= at && at < current.from + current.rows.length;
  const goTo = (at: number) =>
    doc.goToStep(
      TAB,
      differences.value.findLastIndex((it) => it.from <= at),
    );
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it.
    <div ref={box} class="aligned" tabIndex={0} onScroll={(e) => setTop(e.currentTarget.scrollTop)}>
      <div
        style={{ height: `${rows.length * ROW_HEIGHT}px`, paddingTop: `${from * ROW_HEIGHT}px` }}
      >
        <table class="code" aria-label="Aligned bytecode">
          <tbody>
            {rows.slice(from, from + ROWS_DRAWN).map((row, at) => (
              <tr
                key={from + at}
                class={classes(kindOf(row), { current: isCurrent(from + at) })}
                onClick={() => row.differs && goTo(from + at)}
              >
                <Cell doc={doc} shown={row.first} sign={SIGNS[kindOf(row)]} />
                <Cell doc={second} shown={row.second} sign={SIGNS[kindOf(row)]} />
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </div>
  );
}

const SIGNS = { same: "", changed: "~", removed: "−", added: "+" };

function kindOf({ first, second, differs }: AlignedRow): keyof typeof SIGNS {
  if (first && second) return differs ? "changed" : "same";
  return first ? "removed" : "added";
}

interface CellProps {
  doc: Doc;
  shown: AlignedInstruction | null | undefined;
  sign: string;
}

function Cell({ doc, shown, sign }: CellProps) {
  if (!shown) return <td />;
  const { offset, line, instruction, constant } = shown;
  return (
    <td
      class={classes("filled", { hovered: marksLine(doc.hover.value, line) })}
      title={instruction}
      {...doc.pointsAt({ line })}
    >
      <span class="sign">{sign}</span>
      <span class="offset">{offset}</span>
      {instruction.split(/\b([ra]\d+)\b/).map((part, at) => {
        const name = at % 2 === 1 && doc.nameOf(part);
        return [part, name && <i key={at}> {name}</i>];
      })}
      {constant && <span class="muted"> {constant}</span>}
    </td>
  );
}
