import { type Feature, jsonExport, unlessAheadOf } from "../model/index.ts";
import { lazy } from "../ui/index.ts";
import { LivePanel } from "./LivePanel.tsx";

export default {
  tabs: [
    {
      id: "liveness",
      title: "Liveness",
      order: 40,
      View: lazy(async () => (await import("./LivenessTab.tsx")).LivenessTab),
      subject: [".liveness-cursor"],
      steps: { pass: "liveness", backward: true },
    },
  ],
  panels: [{ order: 30, View: LivePanel, when: unlessAheadOf("liveness") }],
  exports: (doc) => jsonExport(doc, "liveness"),
} satisfies Feature;
