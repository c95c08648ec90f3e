/** Reads a document's log, shows the row that the slider is on, and points at its instruction. */

import { batch } from "@preact/signals";
import { messageOf } from "../engine/index.ts";
import { type Doc, desk, report } from "../model/index.ts";
import { bundle } from "./bundle.ts";
import { choiceOf, show } from "./choose.ts";
import { readerOf } from "./reader.ts";
import { CHOSEN, type Chosen, deoptsOf, EXAMPLE, hasLog, RELEASE, TAB } from "./state.ts";

const EXAMPLES = import.meta.glob<string>("../../examples/deopts/*/*", {
  query: "?raw",
  import: "default",
});
const examples = new Map<string, File>();

export function followLog(doc: Doc): void {
  followFrame(doc);
  if (!hasLog(doc)) return;
  const { list, traces, failure } = deoptsOf(doc);
  let release = doc.field(RELEASE).peek();
  doc.watch(() => {
    void doc.field(RELEASE).value;
    readerFor(doc).then(
      (reader) =>
        batch(() => {
          list.value = reader.list;
          traces.value = reader.traces;
          failure.value = undefined;
        }),
      (thrown) => {
        failure.value = messageOf(thrown);
      },
    );
  });
  doc.watch(() => {
    const row = list.value && doc.stepAt(TAB);
    const isReread = release !== doc.field(RELEASE).peek();
    release = doc.field(RELEASE).peek();
    if (row !== undefined && (isReread || row !== doc.field(CHOSEN).peek()?.row)) choose(doc, row);
  });
}

export function choose(doc: Doc, row: number, depth?: number): void {
  const wanted = desk.begin();
  readerFor(doc)
    .then((reader) => choiceOf(reader, row, depth))
    .then((choice) => choice && wanted() && show(doc, choice))
    .catch((thrown) => wanted() && report(thrown));
}

async function readerFor({ attachments, field }: Doc) {
  const release = field(RELEASE).peek();
  return readerOf(attachments.peek().deopts ?? (await example(field(EXAMPLE).peek())), release);
}

async function example(name: string): Promise<File> {
  const found = Object.entries(EXAMPLES).filter(([path]) => path.includes(`/deopts/${name}/`));
  const files = await Promise.all(
    found.map(async ([path, load]) => new File([await load()], path)),
  );
  if (!examples.has(name)) examples.set(name, bundle(files));
  return examples.get(name) as File;
}

/** The question that finds a frame in our graph. Only an eager one's innermost is before its instruction. */
export function resumeOf({ report, depth }: Chosen): [offset: number, isAfter: boolean] {
  const isInnermost = depth === report.frames.length - 1;
  return [report.frames[depth]?.offset ?? -1, report.kind === "lazy" || !isInnermost];
}

/** In any other tab the cursor is the user's, or the link's. */
function followFrame(doc: Doc): void {
  const { fits } = deoptsOf(doc);
  doc.watch(() => {
    const [chosen, shown, abort] = [
      doc.field(CHOSEN).value,
      doc.inspected.value,
      new AbortController(),
    ];
    if (!chosen || !shown || doc.tab.value !== TAB) return undefined;
    const point = (line: number, node: number | undefined) =>
      batch(() => {
        doc.goToLine(line);
        doc.selection.value = node === undefined ? {} : { node };
      });
    const isShown = doc.input.value === "listing" || shown.index === chosen.code?.functionIndex;
    if (!fits.value || !isShown || doc.stale.value) return point(0, undefined);
    void shown.ask("resumePoint", resumeOf(chosen), abort.signal).then(({ value }) => {
      if (value && !abort.signal.aborted) point(value.line, value.frameState);
    });
    return () => abort.abort();
  });
}
