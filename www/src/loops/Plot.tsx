/** A value's first values, drawn small in its row and large when it is chosen. */

import type { LoopDatum } from "#engine";
import { classes } from "../ui/index.ts";
import { COLUMNS, type Point, place, spell } from "./points.ts";
import type { Seen } from "./seen.ts";

interface Props {
  /** Those predicted. */
  values: LoopDatum[];
  /** Iterations from this one on never run. */
  trips: number | undefined;
  seen: Seen | undefined;
}

interface Frame {
  left: number;
  top: number;
  width: number;
  height: number;
  radius: number;
}

const SMALL: Frame = { left: 4, top: 4, width: 76, height: 16, radius: 1.7 };
const LARGE: Frame = { left: 12, top: 8, width: 276, height: 76, radius: 3 };

export function Sparkline(props: Props) {
  return (
    <svg class="loop-sparkline" viewBox="0 0 84 24" aria-hidden="true">
      <Series {...props} frame={SMALL} />
    </svg>
  );
}

export function Plot(props: Props) {
  const { values, seen } = props;
  const predicted = values.map(spell).join(", ");
  const measured = seen?.values.map((value) => (value === undefined ? "–" : spell(value)));
  const label = [
    predicted && `First values: ${predicted}`,
    measured && `Seen: ${measured.join(", ")}`,
  ];
  return (
    <figure class="loop-plot">
      <svg viewBox="0 0 300 108" role="img" aria-label={label.filter(Boolean).join(". ")}>
        <path class="axis" d="M0 92.5H300" />
        {Array.from({ length: COLUMNS }, (_, n) => (
          <text key={n} x={LARGE.left + (n * LARGE.width) / (COLUMNS - 1)} y="105">
            {n}
          </text>
        ))}
        <Series {...props} frame={LARGE} />
      </svg>
      <figcaption>
        {predicted && (
          <p>
            {seen && <span class="loop-key">● Predicted </span>}
            <span class="loop-formula">{predicted}</span>
            {values.length < COLUMNS && (
              <span class="muted"> (nothing is claimed after these)</span>
            )}
          </p>
        )}
        {measured && (
          <p>
            <span class="loop-key seen">□ Seen </span>
            <span class="loop-formula">{measured.join(", ")}</span>
          </p>
        )}
      </figcaption>
    </figure>
  );
}

function Series({ values, trips = COLUMNS, seen, frame }: Props & { frame: Frame }) {
  const inFrame = ({ x, y, ...rest }: Point) => ({
    ...rest,
    cx: frame.left + x * frame.width,
    cy: frame.top + y * frame.height,
  });
  const [points = [], marks = []] = place([values, seen?.values ?? []]).map((it) =>
    it.map(inFrame),
  );
  const half = 1.6 * frame.radius;
  return (
    <g class="loop-series">
      {marks.map(({ iteration, datum, cx, cy }) => (
        <rect
          key={iteration}
          class={classes("seen", { current: iteration === seen?.current })}
          x={cx - half}
          y={cy - half}
          width={2 * half}
          height={2 * half}
        >
          <title>{`n = ${iteration}: ${spell(datum)} was seen`}</title>
        </rect>
      ))}
      <polyline points={points.map(({ cx, cy }) => `${cx},${cy}`).join(" ")} />
      {points.map(({ iteration, datum, cx, cy }) => (
        <circle
          key={iteration}
          class={classes("point", { past: iteration >= trips })}
          cx={cx}
          cy={cy}
          r={frame.radius}
        >
          <title>{`n = ${iteration}: ${spell(datum)}`}</title>
        </circle>
      ))}
    </g>
  );
}
