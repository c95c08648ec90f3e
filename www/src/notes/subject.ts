/** Brings what a note describes into view, and holds it there while the tab's parts arrive. */

import { useEffect, useRef } from "preact/hooks";
import { type Doc, useDoc } from "../model/index.ts";
import { cue, revealInPage } from "../ui/index.ts";
import { currentNoteOf, visitOf } from "./notes.ts";

/** With any of these, the reader takes the view over. */
const GESTURES = ["pointerdown", "wheel", "keydown"];

/** It acts on the note that a document opens on, and on each that the reader goes to. */
export function useSubjectInView(): void {
  const doc = useDoc();
  const [{ count }, isOnNote] = [visitOf(doc).value, currentNoteOf(doc).value !== undefined];
  /** The visit during which the reader last took over. */
  const released = useRef(-1);
  const letGo = useRef<() => void>(undefined);

  useEffect(() => {
    const ended = new AbortController();
    const release = () => {
      released.current = visitOf(doc).peek().count;
      letGo.current?.();
    };
    const options = { capture: true, passive: true, signal: ended.signal };
    for (const gesture of GESTURES) addEventListener(gesture, release, options);
    return () => ended.abort();
  }, []);
  useEffect(() => {
    letGo.current = isOnNote && released.current !== count ? hold(doc) : undefined;
    return letGo.current;
  }, [count, isOnNote]);
}

function hold({ tab, tabs }: Doc): () => void {
  const main = document.querySelector("main");
  const { subject = [] } = tabs.peek().find(({ id }) => id === tab.peek()) ?? {};
  let [frame, room] = [0, ""];
  let isResized = false;
  const show = () => {
    const sizes = [...(main?.querySelectorAll(".tab-panel, .graph-frame, .editor") ?? [])]
      .map(({ clientWidth, clientHeight }) => `${clientWidth}x${clientHeight}`)
      .join();
    // A pane that has changed its size may have lost the step. Its view knows that a frame later.
    if (sizes !== room) showSoon();
    else if (isResized) cue.value += 1;
    [isResized, room] = [sizes !== room, sizes];
    for (const selector of [".tab-pane", ...subject]) revealInPage(main?.querySelector(selector));
  };
  const showSoon = () => {
    cancelAnimationFrame(frame);
    frame = requestAnimationFrame(show);
  };
  const [changes, resizes] = [new MutationObserver(showSoon), new ResizeObserver(showSoon)];
  if (main) {
    changes.observe(main, { childList: true, subtree: true, attributeFilter: ["class"] });
    resizes.observe(main);
  }
  return () => {
    changes.disconnect();
    resizes.disconnect();
    cancelAnimationFrame(frame);
  };
}
