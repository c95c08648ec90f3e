import type { OptimizerSummary } from "#engine";

const COUNTED = ["instructions", "transfers", "bytes"] as const;

/** The sizes before and after, and the equivalence checker's verdict. */
export function Counts({ summary }: { summary: OptimizerSummary }) {
  const { before, after, fault } = summary;
  return (
    <ul class="optimizer-counts" aria-label="Before and after">
      {COUNTED.map((what) => (
        <li key={what}>
          {before[what]} → <b>{after[what]}</b> <span class="muted">{what}</span>
        </li>
      ))}
      {fault === undefined ? (
        <li class="optimizer-good" title="A separate checker ran both on symbolic values">
          ✓ Proved equivalent
        </li>
      ) : (
        <li class="optimizer-bad">✕ Not proved equivalent: {fault}</li>
      )}
    </ul>
  );
}
