import { computed, effect, signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { activities } from "../../engine/activity.ts";

/** Work that ends sooner than this is never mentioned. */
const PATIENCE_MS = 600;

const isBusy = computed(() => activities.value.length > 0);
const elapsed = signal(0);

function countWhileBusy() {
  elapsed.value = 0;
  if (!isBusy.value) return undefined;
  const tick = () => {
    elapsed.value += PATIENCE_MS;
  };
  const timer = setInterval(tick, PATIENCE_MS);
  return () => clearInterval(timer);
}

/** It does not render for a quick call, of which every keystroke and step makes several. */
export function Progress() {
  useEffect(() => effect(countWhileBusy), []);
  return elapsed.value > 0 ? <Report /> : null;
}

function Report() {
  const all = activities.value;
  // A download holds up the calls that wait for it, and is the one thing that cannot be cancelled.
  const shown = all.find(({ cancel }) => !cancel) ?? all.at(-1);
  if (!shown) return null;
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
      {share === undefined
        ? `${Math.round(elapsed.value / 1000)} s`
        : `${Math.floor(100 * share)}%`}
      <button type="button" class="button outlined" onClick={cancel}>
        Cancel
      </button>
    </div>
  );
}
