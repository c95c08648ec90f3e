import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { recall, remember } from "./preferences.ts";

interface SplitterProps {
  label: string;
  /** The CSS property that holds the pane's size, as a share of its parent. */
  property: string;
  /** Which neighbour the property sizes. */
  sizes: "before" | "after";
  /** The panes are one above the other. */
  stacked?: boolean;
}

const [LEAST, MOST, KEY_STEP] = [10, 70, 2];

export function Splitter({ label, property, sizes, stacked = false }: SplitterProps) {
  const element = useRef<HTMLHRElement>(null);
  const [percent, setPercent] = useState(() => Number(recall(property)) || undefined);
  const sign = sizes === "before" ? 1 : -1;

  useLayoutEffect(() => {
    const style = element.current?.parentElement?.style;
    if (percent) style?.setProperty(property, `${percent}%`);
    else style?.removeProperty(property);
  }, [percent]);

  const resize = (to: number | undefined) => {
    const clamped = to === undefined ? to : Math.min(MOST, Math.max(LEAST, to));
    setPercent(clamped);
    remember(property, String(clamped ?? ""));
  };
  const share = (x: number, y: number) => {
    const box = element.current?.parentElement?.getBoundingClientRect();
    if (!box) return LEAST;
    const along = stacked ? (y - box.top) / box.height : (x - box.left) / box.width;
    return 100 * (sizes === "before" ? along : 1 - along);
  };
  const measured = () => {
    const box = element.current?.getBoundingClientRect();
    return box ? share(box.left, box.top) : LEAST;
  };

  return (
    <hr
      ref={element}
      class="splitter"
      tabIndex={0}
      aria-label={label}
      aria-orientation={stacked ? "horizontal" : "vertical"}
      aria-valuenow={Math.round(percent ?? measured())}
      aria-valuemin={LEAST}
      aria-valuemax={MOST}
      onPointerDown={(event) => {
        event.preventDefault();
        event.currentTarget.setPointerCapture(event.pointerId);
      }}
      onPointerMove={(event) => {
        const dragging = event.currentTarget.hasPointerCapture(event.pointerId);
        if (dragging) resize(share(event.clientX, event.clientY));
      }}
      onDblClick={() => resize(undefined)}
      onKeyDown={(event) => {
        const keys = stacked ? ["ArrowUp", "ArrowDown"] : ["ArrowLeft", "ArrowRight"];
        if (!keys.includes(event.key)) return;
        event.preventDefault();
        resize(measured() + sign * (event.key === keys[0] ? -KEY_STEP : KEY_STEP));
      }}
    />
  );
}
