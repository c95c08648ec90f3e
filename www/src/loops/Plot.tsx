/** A value's first values, drawn small in its row and large when it is chosen. */

import type { LoopDatum } from "#engine";
import { classes } from "../ui/index.ts";
import { COLUMNS, place, spell } from "./points.ts";

interface Props {
  values: LoopDatum[];
  /** Iterations from this one on never run. */
  trips: number | undefined;
}

interface Frame {
  left: number;
  top: number;
  width: number;
  height: number;
  radius: number;
}

const SMALL: Frame = { left: 3, top: 3, width: 78, height: 18, radius: 1.7 };
const LARGE: Frame = { left: 12, top: 8, width: 276, height: 76, radius: 3 };

export function Sparkline(props: Props) {
  return (
    <svg class="loop-sparkline" viewBox="0 0 84 24" aria-hidden="true">
      <Series {...props} frame={SMALL} />
    </svg>
  );
}

export function Plot({ values, trips }: Props) {
  const label = `First values: ${values.map(spell).join(", ")}`;
  return (
    <figure class="loop-plot">
      <svg viewBox="0 0 300 108" role="img" aria-label={label}>
        <path class="axis" d="M0 92.5H300" />
        {Array.from({ length: COLUMNS }, (_, n) => (
          <text key={n} x={LARGE.left + (n * LARGE.width) / (COLUMNS - 1)} y="105">
            {n}
          </text>
        ))}
        <Series values={values} trips={trips} frame={LARGE} />
      </svg>
      <figcaption>
        <span class="loop-formula">{values.map(spell).join(", ")}</span>
        {values.length < COLUMNS && <span class="muted"> (nothing is claimed after these)</span>}
      </figcaption>
    </figure>
  );
}

function Series({ values, trips = COLUMNS, frame }: Props & { frame: Frame }) {
  const points = place(values).map(({ iteration, x, y }) => ({
    iteration,
    cx: frame.left + x * frame.width,
    cy: frame.top + y * frame.height,
  }));
  return (
    <g class="loop-series">
      <polyline points={points.map(({ cx, cy }) => `${cx},${cy}`).join(" ")} />
      {points.map(({ iteration, cx, cy }) => (
        <circle
          key={iteration}
          class={classes("point", { past: iteration >= trips })}
          cx={cx}
          cy={cy}
          r={frame.radius}
        >
          <title>{`n = ${iteration}: ${spell(values[iteration] ?? null)}`}</title>
        </circle>
      ))}
    </g>
  );
}
