/** Times work in the page, from its start to the frame that shows its last change. */

import type { Page } from "@playwright/test";

/** Call this before the page loads. What it returns waits for the latest work, and gives its ms. */
export async function stopwatch(page: Page): Promise<() => Promise<number>> {
  // tsx wraps each named function in a call of `__name`, which the page lacks.
  await page.addInitScript(`{ const __name = (named) => named; globalThis.lap = (${watch})(); }`);
  return () => page.evaluate("lap()");
}

/** Runs in the page. */
function watch(): () => Promise<number> {
  const quietMs = 150;
  let [started, updated, drawn] = [0, 0, 0];

  // A step starts as the slider moves. An edit starts as its key goes down.
  addEventListener(
    "input",
    ({ target }) => {
      if (target instanceof HTMLInputElement) started = performance.now();
    },
    true,
  );
  addEventListener(
    "keydown",
    ({ key, timeStamp }) => {
      if (!/^(Arrow|Home)/.test(key)) started = timeStamp;
    },
    true,
  );

  // A message that is posted from an animation frame arrives once that frame is painted.
  const afterPaint = new MessageChannel();
  afterPaint.port1.onmessage = () => {
    drawn = performance.now();
  };
  new MutationObserver((records) => {
    if (!records.some(({ target }) => target.parentElement?.closest(".panes, footer"))) return;
    updated = performance.now();
    requestAnimationFrame(() => afterPaint.port2.postMessage(null));
  }).observe(document, { subtree: true, childList: true, attributes: true, characterData: true });

  return async () => {
    while (drawn < Math.max(started, updated) || performance.now() - drawn < quietMs) {
      await new Promise((resume) => setTimeout(resume, quietMs / 3));
    }
    return drawn - started;
  };
}
