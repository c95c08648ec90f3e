import { useEffect, useState } from "preact/hooks";
import { activities } from "../../engine/activity.ts";

/** Work that ends sooner than this is never mentioned. */
const PATIENCE_MS = 600;

export function Progress() {
  const all = activities.value;
  const [elapsed, setElapsed] = useState(0);
  useEffect(() => {
    setElapsed(0);
    if (all.length === 0) return undefined;
    const timer = setInterval(() => setElapsed((before) => before + PATIENCE_MS), PATIENCE_MS);
    return () => clearInterval(timer);
  }, [all.length === 0]);

  // A download holds up the calls that wait for it, and is the one thing that cannot be cancelled.
  const shown = all.find(({ cancel }) => !cancel) ?? all.at(-1);
  if (!shown || elapsed === 0) return null;
  const label = typeof shown.label === "string" ? shown.label : shown.label.value;
  const { doing = label, share } = shown.stage?.value ?? {};
  const cancel = () => {
    for (const activity of all) activity.cancel?.();
  };
  return (
    <div class="progress">
      {share === undefined ? (
        <progress key="unknown" aria-label={doing} />
      ) : (
        <progress key="known" aria-label={doing} value={share} />
      )}
      {doing}…{" "}
      {share === undefined ? `${Math.round(elapsed / 1000)} s` : `${Math.floor(100 * share)}%`}
      <button type="button" class="button outlined" onClick={cancel}>
        Cancel
      </button>
    </div>
  );
}
