/** Reads a document's trace, and keeps what is shown and what a link holds in step with the slider. */

import { batch } from "@preact/signals";
import type { TurboTrace } from "#engine";
import { sameData } from "../../../link/schema.ts";
import { messageOf, type RemoteObject } from "../engine/index.ts";
import { project, projectionOf } from "../graph/projection.ts";
import type { Doc } from "../model/index.ts";
import { read } from "./open.ts";
import { followSelection, selectionOf } from "./selection.ts";
import { EXAMPLE, EXCERPT, type Shown, TAB, traceOf } from "./state.ts";

/** Of the file. That is about 1,500 nodes, and a link of some 50,000 characters. */
const LINK_BUDGET = 1_000_000;
/** Cutting an excerpt would delay the next phase while the slider moves. */
const SETTLE_MS = 200;

const EXAMPLES = import.meta.glob<string>("../../examples/traces/*.json", {
  query: "?url",
  import: "default",
  eager: true,
});

export async function followTrace(doc: Doc): Promise<void> {
  const trace = traceOf(doc);
  let isClosed = false;
  doc.onClose(() => {
    isClosed = true;
  });
  try {
    const { thread, remote, summary } = await read(await fileOf(doc));
    if (isClosed) return thread.close();
    doc.onClose(() => thread.close());
    batch(() => {
      trace.remote.value = remote;
      trace.summary.value = summary;
    });
    followPhase(doc, remote);
    followSelection(doc, remote);
    if (doc.attachments.peek().turbo) followLink(doc, remote);
  } catch (thrown) {
    trace.failure.value = messageOf(thrown);
  }
}

async function fileOf({ attachments, field }: Doc): Promise<Blob> {
  const example = EXAMPLES[`../../examples/traces/${field(EXAMPLE).peek()}.json`];
  if (!example) return attachments.peek().turbo ?? new Blob([field(EXCERPT).peek()]);
  const response = await fetch(example);
  if (!response.ok) throw new Error("The example’s trace did not load. Reload to try again.");
  return response.blob();
}

function followPhase(doc: Doc, remote: RemoteObject<TurboTrace>): void {
  const { shown, summary } = traceOf(doc);
  const { marked, carry, carried } = selectionOf(doc);

  const load = async (phase: number, abort: AbortSignal): Promise<[Shown, () => void]> => {
    const isGraph = summary.peek()?.phases[phase]?.isGraph;
    const followed = carry(remote, phase, abort);
    if (!isGraph) {
      const lines = await remote.call("lines", [phase], abort);
      return [{ phase, lines }, (await followed).apply];
    }
    const view = await remote.call("view", [phase], abort);
    const { number, apply } = await followed;
    const box = view.numbers.indexOf(number ?? -1);
    const settings = doc.graphView.peek();
    const projection = project(settings, box >= 0 && settings.neighbourhood > 0 ? box : undefined);
    const drawing = await remote.call("drawing", [phase, projection], abort);
    return [{ phase, graph: { view, drawing, projection } }, () => apply(box)];
  };

  doc.watch(() => {
    const [phase, projection] = [doc.stepAt(TAB), projectionOf(marked).value];
    const [before, abort] = [shown.peek(), new AbortController()];
    const show = (next: Shown, also = () => {}) => {
      if (abort.signal.aborted) return;
      batch(() => {
        shown.value = next;
        also();
      });
    };
    const isCarried = carried.value;
    if (phase === undefined) return undefined;
    const fail = (thrown: unknown) => show({ phase, error: messageOf(thrown) });
    const graph = before?.graph;
    if (before?.phase !== phase || !isCarried) {
      load(phase, abort.signal).then((loaded) => show(...loaded), fail);
    } else if (graph && !sameData(graph.projection, projection)) {
      remote
        .call("drawing", [phase, projection], abort.signal)
        .then((drawing) => show({ phase, graph: { ...graph, drawing, projection } }), fail);
    }
    return () => abort.abort();
  });
}

function followLink(doc: Doc, remote: RemoteObject<TurboTrace>): void {
  const excerpt = doc.field(EXCERPT);
  doc.watch(() => {
    const [phase, abort] = [doc.stepAt(TAB), new AbortController()];
    if (doc.tab.value !== TAB || phase === undefined) {
      excerpt.value = "";
      return undefined;
    }
    const cut = async () => {
      const { text, holdsPhase } = await remote.call("excerpt", [phase, LINK_BUDGET], abort.signal);
      if (abort.signal.aborted) return;
      excerpt.value = text;
      traceOf(doc).fitsInLink.value = holdsPhase;
    };
    // A crash or a cancel is reported where it happens.
    const timer = setTimeout(() => cut().catch(() => {}), SETTLE_MS);
    return () => {
      clearTimeout(timer);
      abort.abort();
    };
  });
}
