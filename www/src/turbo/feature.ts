import type { Doc, Feature } from "../model/index.ts";
import { useDoc } from "../model/index.ts";
import { lazy } from "../ui/index.ts";
import { feedbackOf, OBSTACLE } from "./code.ts";
import { phaseExports } from "./exports.ts";
import { hasTrace, linkNote, sentenceOf, TAB, traceOf } from "./state.ts";

const views = () => import("./views.ts");
const isOpen = (doc: Doc) => doc.tab.value === TAB;

export default {
  tabs: [
    {
      id: "ungenerated",
      title: "Generator",
      order: 10,
      View: lazy(async () => (await views()).NoGenerator),
      when: (doc) => doc.input.value === "listing" && doc.field(OBSTACLE).value !== "",
      steps: { count: () => 0, useSentence: () => ({}) },
    },
    {
      id: TAB,
      title: "Phases",
      order: 70,
      View: lazy(async () => (await views()).PhasesTab),
      when: hasTrace,
      subject: [".phase-line.selected"],
      steps: {
        count: (doc) => traceOf(doc).summary.value?.phases.length ?? 0,
        useSentence: () => sentenceOf(useDoc()),
      },
    },
  ],
  panels: [{ order: 1, View: lazy(async () => (await views()).PhasePanels), when: isOpen }],
  strips: [
    {
      order: 5,
      View: lazy(async () => (await views()).Comparison),
      when: (doc) =>
        hasTrace(doc) && (doc.tab.value === "graph" || (isOpen(doc) && doc.stepAt(TAB) === 0)),
    },
  ],
  layouts: [
    {
      order: 10,
      View: lazy(async () => (await views()).PhasesAlone),
      // A listing that the user has emptied keeps its editor.
      when: (doc) => isOpen(doc) && doc.text.value === "" && !doc.own.value,
    },
  ],
  openers: [
    {
      // Neither a listing nor JavaScript starts as a JSON object does.
      accepts: ({ name, head }) => /\.json$/i.test(name) || /^\s*\{\s*"[^"\n]*"\s*:/.test(head),
      open: async (file, desk) => (await views()).openTrace(file, desk),
    },
  ],
  exports: (doc) => (isOpen(doc) ? phaseExports(doc) : []),
  options: feedbackOf,
  linkNote,
  start(doc) {
    if (hasTrace(doc)) void views().then(({ followTrace }) => followTrace(doc));
  },
} satisfies Feature;
