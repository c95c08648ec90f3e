import { useComputed } from "@preact/signals";
import { useEffect, useState } from "preact/hooks";
import { passThread, readerThread } from "../engine/thread.ts";
import { cancelCompile, compiling } from "../input/javascript.ts";
import { reading } from "../input/read.ts";

/** Work that ends sooner than this is never mentioned. */
const PATIENCE_MS = 600;

function activity(): string | undefined {
  if (reading.value) return "Reading the file";
  if (compiling.value) return "Compiling";
  if (passThread.busy.value) return "Running the passes";
  return readerThread.busy.value ? "Reading the bytecode" : undefined;
}

function cancel(): void {
  reading.value?.abort();
  cancelCompile();
  for (const thread of [passThread, readerThread]) if (thread.busy.value) thread.cancel();
}

export function Progress() {
  const doing = useComputed(activity).value;
  const [elapsed, setElapsed] = useState(0);
  useEffect(() => {
    setElapsed(0);
    if (!doing) return undefined;
    const timer = setInterval(() => setElapsed((before) => before + PATIENCE_MS), PATIENCE_MS);
    return () => clearInterval(timer);
  }, [doing === undefined]);

  if (!doing || elapsed === 0) return null;
  return (
    <div class="progress">
      <progress aria-label={doing} />
      {doing}… {Math.round(elapsed / 1000)} s
      <button type="button" class="button outlined" onClick={cancel}>
        Cancel
      </button>
    </div>
  );
}
