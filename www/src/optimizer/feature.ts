import { type Feature, jsonExport } from "../model/index.ts";
import { lazy } from "../ui/index.ts";
import { SetsPanel } from "./SetsPanel.tsx";

export default {
  tabs: [
    {
      id: "optimizer",
      title: "Optimizer",
      order: 20,
      View: lazy(async () => (await import("./OptimizerTab.tsx")).OptimizerTab),
      steps: { pass: "optimizer", ownOffsets: true },
    },
  ],
  panels: [{ order: 20, View: SetsPanel }],
  exports: (doc) => jsonExport(doc, "optimizer"),
} satisfies Feature;
