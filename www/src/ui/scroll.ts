/** `scrollIntoView` would scroll an iframe's host too, so panes are scrolled here. */

import { signal } from "@preact/signals";

/** Changes when every view should bring its step back into sight, wherever the user has scrolled. */
export const cue = signal(0);

type Alignment = "nearest" | "center";

/** Scrolls the pane that the element is in, and nothing around that. */
export function revealInPane(element: Element | null | undefined, block: Alignment = "nearest") {
  const [pane] = scrollersAround(element);
  if (element && pane) scrollTo(element, pane, block);
}

/** Scrolls every pane around the element, up to the edge of the page. */
export function revealInPage(element: Element | null | undefined): void {
  if (element) for (const pane of scrollersAround(element)) scrollTo(element, pane, "nearest");
}

function* scrollersAround(element: Element | null | undefined) {
  for (let at = element?.parentElement; at; at = at.parentElement) {
    if (/auto|scroll/.test(getComputedStyle(at).overflowY)) yield at;
  }
}

/** Of an element that is taller than the pane, the top is shown. */
function scrollTo(element: Element, pane: Element, block: Alignment): void {
  const pixels = (length: string) => Number.parseFloat(length) || 0;
  const [box, edge] = [element.getBoundingClientRect(), pane.getBoundingClientRect().top];
  const { scrollPaddingTop, scrollPaddingBottom } = getComputedStyle(pane);
  const margin = pixels(getComputedStyle(element).scrollMarginTop);
  const most = box.top - margin - edge - pixels(scrollPaddingTop);
  const least = box.bottom - edge - pane.clientHeight + pixels(scrollPaddingBottom);
  const distance = Math.min(most, block === "center" ? (most + least) / 2 : Math.max(least, 0));
  if (distance !== 0) pane.scrollTop += distance;
}
