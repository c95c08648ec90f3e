import { readerThread, readText } from "../engine/index.ts";
import { type Doc, desk, type Feature, useDoc } from "../model/index.ts";
import { lazy } from "../ui/index.ts";
import { CHOSEN, deoptsOf, feedbackOf, hasDeopts, hasLog, sentenceOf, TAB } from "./state.ts";

const views = () => import("./views.ts");

/** An event's line, which the program's own output may precede, or the start of a `v8.log`. */
const LOG =
  /\[bailout \(kind: [\w-]+, reason: .*begin\.|\[marking dependent code (?:0x)?[\da-f]+ |^v8-version,/;

const USUAL_REACH = 2 ** 20;

/** The first event may follow any amount of bytecode or output. */
async function isLog(file: File): Promise<boolean> {
  if (/\.(?:[cm]?[jt]s|json)$/i.test(file.name)) return false;
  if (LOG.test(await readText(file.slice(0, USUAL_REACH)))) return true;
  return file.size > USUAL_REACH && readerThread.matches(file, LOG);
}

async function gather(files: readonly File[]): Promise<boolean> {
  for (const file of files) {
    if (!(await isLog(file))) continue;
    await (await views()).openLog(files);
    return true;
  }
  const doc = desk.current.peek();
  const log = doc?.attachments.peek().deopts;
  return doc && log ? (await views()).addToLog(doc, log, files) : false;
}

function count(doc: Doc): number {
  return hasLog(doc) ? (deoptsOf(doc).list.value?.rows.length ?? 0) : 1;
}

export default {
  tabs: [
    {
      id: TAB,
      title: "Deopts",
      order: 80,
      View: lazy(async () => (await views()).DeoptsTab),
      when: hasDeopts,
      subject: [".deopt-rows .current", ".deopt-detail", ".deopt-detail table"],
      steps: { count, useSentence: () => sentenceOf(useDoc()), spansFunctions: true },
    },
  ],
  panels: [
    {
      order: 0,
      View: lazy(async () => (await views()).FramePanel),
      explains: TAB,
      when: (doc) => doc.field(CHOSEN).value !== null,
    },
  ],
  layouts: [
    {
      order: 10,
      View: lazy(async () => (await views()).LogAlone),
      when: (doc) => hasDeopts(doc) && doc.input.value === "listing" && doc.text.value === "",
    },
  ],
  gather,
  openers: [
    {
      accepts: ({ head }) => LOG.test(head),
      open: async (file) => (await views()).openLog([file]),
    },
  ],
  options: feedbackOf,
  linkNote: (doc) =>
    doc.attachments.value.deopts &&
    "It holds the deoptimization in view, with the values of its frames, but not the rest of the log.",
  start(doc) {
    if (hasDeopts(doc)) void views().then(({ followLog }) => followLog(doc));
  },
} satisfies Feature;
