/** A phase that is text, with each run of lines under the source that it is for. */

import { Fragment } from "preact";
import { useEffect, useMemo, useRef } from "preact/hooks";
import type { PhaseLine, TracePlace, TraceSource } from "#engine";
import { useDoc } from "../model/index.ts";
import { classes } from "../ui/index.ts";
import { revealInPane } from "../ui/scroll.ts";
import { markOf, selectionOf } from "./selection.ts";
import { around, nameOf } from "./sources.ts";
import { traceOf } from "./state.ts";

/** The browser lays out only the chunks in view, and its own search still finds the rest. */
const CHUNK = 100;
/** Characters of a caption, on either side of its place. */
const REACH = 60;

interface Row {
  line: PhaseLine;
  /** Set where the source differs from that of the lines above. */
  caption: TracePlace | undefined;
}

const isSame = (a?: TracePlace, b?: TracePlace) =>
  a?.source === b?.source && a?.offset === b?.offset;

export function PhaseText({ lines }: { lines: PhaseLine[] }) {
  const doc = useDoc();
  const { loss, node, places, summary } = traceOf(doc);
  const element = useRef<HTMLElement>(null);
  const chunks = useMemo(() => chunksOf(lines), [lines]);

  const number = loss.value ? undefined : node.value?.link.number;
  const [place] = node.value?.places ?? places.value;
  const isNamed = number !== undefined && lines.some((line) => line.node === number);
  const isMarked = (line: PhaseLine) =>
    isNamed ? line.node === number : place !== undefined && isSame(line.places[0], place);
  useEffect(() => {
    // A line that the user has just chosen is in view already.
    if (element.current?.contains(document.activeElement)) return;
    revealInPane(element.current?.querySelector(".selected"), "center");
  }, [number, place]);

  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, and may hold nothing to focus.
    <section ref={element} class="phase-text code" aria-label="The phase’s text" tabIndex={0}>
      {chunks.map((rows, chunk) => (
        <div key={chunk} class="phase-chunk">
          {rows.map(({ line, caption }, row) => (
            <Fragment key={row}>
              {caption && <Caption place={caption} sources={summary.value?.sources ?? []} />}
              {line.node === undefined && line.places.length === 0 ? (
                <div class={classes("phase-line", { heading: line.isHeading })}>{line.text}</div>
              ) : (
                <button
                  type="button"
                  class={classes("phase-line", { selected: isMarked(line) })}
                  onClick={() => selectionOf(doc).chooseLine(line)}
                  onPointerEnter={() => doc.pointsAt(markOf(doc, line.places)).onPointerEnter()}
                  onPointerLeave={doc.pointsAt({}).onPointerLeave}
                >
                  {line.text}
                </button>
              )}
            </Fragment>
          ))}
        </div>
      ))}
    </section>
  );
}

function Caption({ place, sources }: { place: TracePlace; sources: TraceSource[] }) {
  const source = sources.find(({ id }) => id === place.source);
  if (!source) return null;
  const [before, token, after] = around(source.text, place.offset, REACH);
  const [start = "", end = ""] = [before.split("\n").at(-1), after.split("\n")[0]];
  return (
    <div class="phase-caption">
      {nameOf(source)}: {start.length === REACH && "…"}
      {start.trimStart()}
      <mark>{token}</mark>
      {end.trimEnd()}
      {end.length === REACH && "…"}
    </div>
  );
}

function chunksOf(lines: PhaseLine[]): Row[][] {
  let last: TracePlace | undefined;
  const rows = lines.map((line): Row => {
    const [place] = line.places;
    const caption = isSame(place, last) ? undefined : place;
    if (place || line.isHeading) last = place;
    return { line, caption };
  });
  const length = Math.ceil(rows.length / CHUNK);
  return Array.from({ length }, (_, at) => rows.slice(at * CHUNK, (at + 1) * CHUNK));
}
