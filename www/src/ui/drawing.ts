/** When the page draws. Views that change together take one layout and one frame. */

import { options } from "preact";

/** A busy engine must not hold up the page for longer than a frame. */
const PATIENCE_MS = 16;

let pause: Promise<void> | undefined;

/** Puts off all drawing until `work` is done, if that is soon. */
export function drawAfter(work: Promise<unknown>): void {
  const mine = new Promise<void>((resume) => {
    const timer = setTimeout(end, PATIENCE_MS);
    function end(): void {
      clearTimeout(timer);
      if (pause === mine) pause = undefined;
      resume();
    }
    work.then(end, end);
  });
  pause = mine;
}

export function scheduleDrawing(draw: () => void): void {
  queueMicrotask(() => (pause ? void pause.then(draw) : draw()));
}

options.debounceRendering = scheduleDrawing;
