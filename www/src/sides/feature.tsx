import { type Dialog, desk, type Feature, useDoc } from "../model/index.ts";
import { DialogButton, lazy } from "../ui/index.ts";
import { followSides } from "./follow.ts";
import { COMPARE_ORDER, hasSides, isOpen, sentenceOf, sidesOf, TAB } from "./state.ts";

const views = () => import("./views.ts");
const Sides = lazy(async () => (await views()).Sides);
const COMPARE: Dialog = { title: "Compare", Body: lazy(async () => (await views()).Start) };

export default {
  tabs: [
    {
      id: TAB,
      title: "Side by side",
      order: 90,
      View: Sides,
      when: hasSides,
      subject: [".sides > :is(.aligned, .graph-tab)", ".aligned .current"],
      steps: {
        count: (doc) => sidesOf(doc).differences.value.length,
        useSentence: () => sentenceOf(useDoc()),
        isPlain: true,
      },
    },
  ],
  layouts: [{ order: 20, View: Sides, when: isOpen }],
  actions: [{ order: COMPARE_ORDER, View: () => <DialogButton dialog={COMPARE} look="muted" /> }],
  /** A whole listing or program that is pasted into one side replaces that side alone. */
  async gather([file, ...others]) {
    const doc = desk.current.peek();
    const side = document.activeElement?.closest<HTMLElement>("[data-side]")?.dataset.side;
    if (!doc || !side || !file || others.length > 0) return false;
    const onto = side === "first" ? doc.desk : sidesOf(doc).other.peek()?.desk;
    return (await views()).openOn(onto ?? desk, file);
  },
  linkNote: (doc) => (hasSides(doc) ? "It holds both sides of the comparison." : undefined),
  start(doc) {
    if (hasSides(doc)) followSides(doc);
  },
} satisfies Feature;
