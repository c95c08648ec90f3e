/**
 * The selected node, from phase to phase. It is always followed from the phase that it was chosen
 * in, so that going on past its end and coming back finds it again.
 */

import { batch, signal } from "@preact/signals";
import type { PhaseLine, TracePlace, TurboTrace } from "#engine";
import { outermostOf } from "../../../link/trace-source.ts";
import type { RemoteObject } from "../engine/index.ts";
import { withOwnMarks } from "../graph/marks.ts";
import { type Doc, type Mark, perDoc } from "../model/index.ts";
import { listingViewOf } from "../model/listing-view.ts";
import { linesOfPosition } from "../source/positions.ts";
import { NODE, type NodeName, TAB, traceOf } from "./state.ts";

export const selectionOf = perDoc((doc) => {
  const { loss, places, shown, summary } = traceOf(doc);
  /** The document as the drawing sees it, where a node is a box of the phase in view. */
  const marked = withOwnMarks(doc);
  const saved = doc.field(NODE);
  let chosen = saved.peek();
  /** Where following it has led. */
  const current = signal<NodeName | null>(null);
  /** The last mark that came from following, and not from the user. */
  let echo: Mark = marked.selection.peek();
  /** False until `chosen` has been looked for in the phase in view. */
  const carried = signal(true);

  const settle = (node: NodeName | null, why?: string) => {
    current.value = node;
    // A link to a file holds only the phase in view. Any other has the one that the node was chosen in.
    const kept = doc.attachments.peek().turbo ? node : chosen;
    saved.value = kept && { phase: kept.phase, number: kept.number };
    loss.value = why;
    if (node) places.value = [];
  };
  const choose = (node: NodeName | null) => {
    chosen = node;
    settle(node);
  };

  doc.watch(() => {
    const mark = marked.selection.value;
    const { phase = 0, graph } = shown.peek() ?? {};
    const number = graph?.view.numbers[mark.node ?? -1];
    if (mark !== echo) choose(number === undefined ? null : { phase, number });
  });

  return {
    marked,
    carried,
    current,
    /** Finds the node in a phase. `apply` shows it, once the phase is drawn. */
    async carry(remote: RemoteObject<TurboTrace>, phase: number, abort: AbortSignal) {
      const from = chosen;
      const asked = from && remote.call("follow", [from.phase, from.number, phase], abort);
      const found = await asked?.catch(() => undefined);
      const apply = (box = -1) => {
        echo = box < 0 ? {} : { node: box };
        marked.selection.value = echo;
        carried.value = true;
        settle(found?.link ?? null, found?.loss);
      };
      return { number: found && !found.loss ? found.link.number : undefined, apply };
    },
    clear(): void {
      batch(() => {
        marked.selection.value = {};
        places.value = [];
      });
    },
    /** Goes to a node of any phase. */
    goTo(node: NodeName): void {
      chosen = node;
      batch(() => {
        carried.value = false;
        doc.goToStep(TAB, node.phase);
      });
    },
    /** A line of text names a node of the graph before it, or only its source. */
    chooseLine({ node, places: source }: PhaseLine): void {
      const earlier = summary.peek()?.phases.slice(0, shown.peek()?.phase) ?? [];
      const phase = earlier.findLastIndex(({ isGraph }) => isGraph);
      batch(() => {
        choose(node === undefined || phase < 0 ? null : { phase, number: node });
        places.value = source;
      });
    },
  };
});

/** Fetches the selected node's details, and marks its source and its bytecode. */
export function followSelection(doc: Doc, remote: RemoteObject<TurboTrace>): void {
  const { node, places } = traceOf(doc);
  doc.watch(() => {
    const [name, abort] = [selectionOf(doc).current.value, new AbortController()];
    const asked = name && remote.call("node", [name.phase, name.number], abort.signal);
    // The schedule has nodes of its own, which no graph shows.
    void Promise.resolve(asked?.catch(() => undefined)).then((details) => {
      if (!abort.signal.aborted) node.value = details;
    });
    return () => abort.abort();
  });
  doc.watch(() => {
    const mark = markOf(doc, node.value?.places ?? places.value);
    if (doc.tab.value !== TAB) return;
    doc.selection.value = mark;
    const [line] = mark.lines ?? [];
    if (line !== undefined) doc.goToLine(line);
  });
}

/** The panes show the outermost function, so what was inlined is marked at its call. */
export function markOf(doc: Doc, places: TracePlace[]): Mark {
  const outermost = places.at(-1);
  const own = outermostOf(traceOf(doc).summary.peek()?.sources);
  const source = doc.source.peek();
  // Positions count in the trace's own text, so they mean nothing in any other.
  if (outermost?.source !== -1 || !own || !source.endsWith(own.text)) return {};
  const position = doc.sourceStart.peek() + source.length - own.text.length + outermost.offset;
  const rows = listingViewOf(doc).peek()?.function?.rows ?? [];
  return { source: position, lines: linesOfPosition(rows, position) };
}
