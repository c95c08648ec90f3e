import { type Doc, type Feature, jsonExport, unlessAheadOf } from "../model/index.ts";
import { lazy } from "../ui/index.ts";
import { SetsPanel } from "./SetsPanel.tsx";

function followMovedVariables({ inspected, movedVariables, watch }: Doc): void {
  watch(() => {
    const shown = inspected.value;
    if (shown?.options.mode !== "best") {
      movedVariables.value = [];
      return;
    }
    const asking = new AbortController();
    void shown.ask("movedVariables", [], asking.signal).then(({ value = [] }) => {
      if (!asking.signal.aborted) movedVariables.value = value;
    });
    return () => asking.abort();
  });
}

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
  panels: [{ order: 20, View: SetsPanel, when: unlessAheadOf("optimizer") }],
  exports: (doc) => jsonExport(doc, "optimizer"),
  start: followMovedVariables,
} satisfies Feature;
