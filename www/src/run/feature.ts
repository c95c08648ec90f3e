import "./keys.ts";
import { type Feature, useDoc } from "../model/index.ts";
import { embedded } from "../shell/embed.ts";
import { lazy } from "../ui/index.ts";
import { collectFeedback, feedbackOptions } from "./follow/feedback.ts";
import { overlayOf } from "./follow/overlay.ts";
import { talliesOf } from "./follow/tallies.ts";
import { joinCursor } from "./model/cursor.ts";
import { TAB, USES_FEEDBACK } from "./model/fields.ts";
import { momentOf } from "./model/moment.ts";
import { runnerOf } from "./model/runner.ts";

export default {
  tabs: [
    {
      id: TAB,
      title: "Run",
      order: 30,
      View: lazy(async () => (await import("./views/RunTab.tsx")).RunTab),
      subject: [".run-stack", ".run-row.changed", ".run-output .changed", ".run-broken.current"],
      steps: {
        count: (doc) => runnerOf(doc).recording.value?.summary.steps ?? 0,
        useSentence() {
          const { value, ...failure } = momentOf(useDoc()).value;
          return value ? { value: value.sentence } : failure;
        },
        isPlain: true,
        spansFunctions: true,
      },
    },
  ],
  panels: [
    {
      order: 5,
      View: lazy(async () => (await import("./views/Speculation.tsx")).Speculation),
      when: (doc) => !embedded && doc.field(USES_FEEDBACK).value,
    },
  ],
  strips: [
    {
      order: 30,
      View: lazy(async () => (await import("./views/RunStrip.tsx")).RunStrip),
      when: (doc) => runnerOf(doc).isOn.value && doc.tab.value !== TAB,
    },
  ],
  options: feedbackOptions,
  overlay: (doc) => overlayOf(doc).value,
  tallies: talliesOf,
  start(doc) {
    joinCursor(doc);
    collectFeedback(doc);
  },
} satisfies Feature;
