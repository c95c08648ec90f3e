/** The walk as an outline, a row for each step. Only the rows near the viewport are drawn. */

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { GeneratorRow } from "#engine";
import { marksLine, useDoc, useQuery } from "../model/index.ts";
import { classes, cue } from "../ui/index.ts";
import { snippet } from "./Excerpt.tsx";

const ROW_HEIGHT = 20;
/** Rows are fetched in pages, so that most scrolling asks for nothing. */
const PAGE = 80;
/** Deeper rows are indented no further, so that they stay in sight. */
const DEEPEST = 12;

export function Walk({ source }: { source: string }) {
  const { stepAt, stepCount } = useDoc();
  const scroller = useRef<HTMLElement>(null);
  const [page, setPage] = useState(0);
  const [step, count] = [stepAt("generator") ?? 0, stepCount("generator")];
  const { value } = useQuery("generatorRows", [Math.max(0, page - 1) * PAGE, (page + 2) * PAGE], {
    anyInput: true,
  });

  const findPage = () =>
    setPage(Math.floor((scroller.current?.scrollTop ?? 0) / ROW_HEIGHT / PAGE));
  useLayoutEffect(() => {
    const view = scroller.current;
    if (!view) return;
    const lowest = (step + 3) * ROW_HEIGHT - view.clientHeight;
    const nearest = Math.max(lowest, Math.min(view.scrollTop, (step - 2) * ROW_HEIGHT));
    const isJump = Math.abs(nearest - view.scrollTop) > view.clientHeight / 2;
    view.scrollTop = isJump ? step * ROW_HEIGHT - view.clientHeight / 2 : nearest;
    findPage();
  }, [step, count, cue.value]);

  return (
    <section ref={scroller} class="generator-walk" aria-label="The walk" onScroll={findPage}>
      <div
        style={{
          height: `${count * ROW_HEIGHT}px`,
          paddingTop: `${(value?.first ?? 0) * ROW_HEIGHT}px`,
        }}
      >
        {value?.rows.map((row, index) => (
          <Row key={value.first + index} {...{ row, source, step }} index={value.first + index} />
        ))}
      </div>
    </section>
  );
}

interface RowProps {
  row: GeneratorRow;
  source: string;
  index: number;
  step: number;
}

function Row({
  row: { kind, depth, text, note, range, line, offset },
  source,
  index,
  step,
}: RowProps) {
  const { goToStep, hover, pointsAt } = useDoc();
  const current = index === step;
  const hovered = kind === "emit" && marksLine(hover.value, line);
  return (
    <button
      type="button"
      class={classes(`generator-row ${kind}`, { current, hovered, ahead: index > step })}
      style={{ height: `${ROW_HEIGHT}px`, "--depth": Math.min(depth, DEEPEST) }}
      aria-current={current ? "step" : undefined}
      tabIndex={current ? 0 : -1}
      onClick={() => goToStep("generator", index)}
      {...pointsAt(kind === "emit" ? { range, line } : { range })}
    >
      <span class="generator-offset code">{offset}</span>{" "}
      <span class={classes("generator-what", { code: kind === "emit" })}>{text}</span>{" "}
      <span class="generator-note code">{kind === "visit" ? snippet(source, range) : note}</span>
    </button>
  );
}
