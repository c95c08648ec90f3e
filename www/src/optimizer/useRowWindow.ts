/**
 * Keeps a window of rows around the viewport. Rows wrap, so only those in the window have a known
 * height. The rest count as one line each, and the view is moved to hide the difference.
 */

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { useQuery } from "../model/index.ts";
import { cue, revealInPane } from "../ui/index.ts";

const LINE_HEIGHT = 20;
/** Steps are fetched in pages, so that most scrolling asks for nothing. */
const PAGE = 60;

/** `stepRows` has each step's first row. A drawn row must carry `data-row`, its index. */
export function useRowWindow(stepRows: readonly number[], step: number) {
  const scroller = useRef<HTMLElement>(null);
  const [page, setPage] = useState(Math.floor(step / PAGE));
  const [from, to] = [Math.max(0, page - 1) * PAGE, (page + 3) * PAGE];
  const { value } = useQuery("optimizerRows", [from, to], { anyInput: true });
  const { first = 0, rows = [] } = value ?? {};
  const topRow = useRef<{ row: number; top: number } | undefined>(undefined);
  const follows = useRef(true);
  const drawn = (row: number) => scroller.current?.querySelector(`[data-row="${row}"]`);

  useLayoutEffect(() => {
    follows.current = true;
    if (step < from || step >= to) setPage(Math.floor(step / PAGE));
  }, [step, cue.value]);

  useLayoutEffect(() => {
    const current = drawn((stepRows[step + 1] ?? 0) - 1);
    const kept = topRow.current && drawn(topRow.current.row);
    if (follows.current && current) {
      revealInPane(drawn(stepRows[step] ?? 0));
      revealInPane(current);
      follows.current = false;
      topRow.current = undefined;
    } else if (kept && topRow.current) {
      scroller.current?.scrollBy(0, kept.getBoundingClientRect().top - topRow.current.top);
    }
  }, [step, value, cue.value]);

  const onScroll = () => {
    const view = scroller.current;
    if (!view || follows.current) return;
    const edge = view.getBoundingClientRect().top;
    const boxes = [...view.querySelectorAll("[data-row]")].map((it) => it.getBoundingClientRect());
    const index = boxes.findIndex(({ bottom }) => bottom > edge);
    const box = boxes[index];
    const isDrawn = box !== undefined && box.top <= edge;
    topRow.current = isDrawn ? { row: first + index, top: box.top } : undefined;
    const row = isDrawn ? first + index : view.scrollTop / LINE_HEIGHT;
    setPage(
      Math.floor(
        Math.max(
          0,
          stepRows.findLastIndex((start) => start <= row),
        ) / PAGE,
      ),
    );
  };

  const after = Math.max(0, (stepRows.at(-1) ?? 0) - first - rows.length);
  const paddingBlock = `${first * LINE_HEIGHT}px ${after * LINE_HEIGHT}px`;
  return { scroller, onScroll, first, rows, paddingBlock };
}
