import { type Feature, jsonExport } from "../model/index.ts";
import { lazy } from "../ui/index.ts";
import { spellArguments } from "./seen.ts";

export default {
  tabs: [
    {
      id: "loops",
      title: "Loops",
      order: 60,
      View: lazy(async () => (await import("./LoopsTab.tsx")).LoopsTab),
      subject: [".loop.current .loop-head", ".loop-found", ".loop-value.changed"],
      steps: { pass: "loops", onDemand: true },
    },
  ],
  exports: (doc) => jsonExport(doc, "loops", spellArguments(doc)),
} satisfies Feature;
