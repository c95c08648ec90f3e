/** Borescope's liveness and graph, from the listing alone, against TurboFan's traces. */

import { TurboTrace } from "#engine";
import { borrowing, inEngine } from "../../cli/library/engine.ts";
import { Listing } from "../../cli/library/index.ts";
import type { Capture } from "./capture.ts";
import { turboFile } from "./turbo-file.ts";

export function livenessFault(capture: Capture): string | undefined {
  const listing = new Listing(capture.listing);
  const { liveness } = listing.run(0, { command: "liveness" });
  listing.free();
  const ours = liveness.map((row) => `${row.in} -> ${row.out} | ${row.offset}`);
  const theirs = capture.liveness.match(/^[.L]+ -> [.L]+ \| \d+/gm) ?? [];
  if (ours.length !== theirs.length) return `${ours.length} rows against V8's ${theirs.length}`;
  // The analysis runs backwards, so the last difference is the cause of the others.
  const last = ours.findLastIndex((row, index) => row !== theirs[index]);
  return last < 0 ? undefined : `${ours[last]} against V8's ${theirs[last]}`;
}

export function graphFault({ listing, graph, osr }: Capture): string | undefined {
  return inEngine(() =>
    borrowing(
      new TurboTrace(turboFile(graph)),
      (trace) => trace.compare(listing, { osr }).difference?.reason,
    ),
  );
}
