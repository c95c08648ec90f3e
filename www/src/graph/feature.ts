import { type Feature, jsonExport, unlessAheadOf } from "../model/index.ts";
import { GraphTab } from "./GraphTab.tsx";
import { isPlain } from "./plain/shown.ts";
import { projectionOf } from "./projection.ts";
import { BuilderPanel } from "./rail/builder/BuilderPanel.tsx";
import { EnvironmentPanel } from "./rail/EnvironmentPanel.tsx";
import { NodePanel } from "./rail/node/NodePanel.tsx";

export default {
  tabs: [
    {
      id: "graph",
      title: "Graph",
      order: 50,
      View: GraphTab,
      steps: { pass: "graph", telling: (doc) => (isPlain(doc) ? [true] : []) },
      subject: [".docked table"],
    },
  ],
  panels: [
    { order: 40, View: EnvironmentPanel, when: unlessAheadOf("graph") },
    { order: 50, View: BuilderPanel },
    { order: 60, View: NodePanel, when: unlessAheadOf("graph"), explains: "graph" },
  ],
  // The engine sizes each box for its text. A link may name anything, and the engine only registers.
  options: (doc) => {
    const given = Object.entries(doc.givenNames.value);
    return { names: Object.fromEntries(given.filter(([key]) => /^[ar]\d{1,4}$/.test(key))) };
  },
  exports: (doc) => [
    ...jsonExport(doc, "graph"),
    {
      title: "Turbolizer",
      summary: "The graph, as a trace that Turbolizer opens",
      file: (name) => `turbo-${name}.json`,
      make: () => doc.call("exportTurbolizer"),
    },
    {
      title: "DOT",
      summary: "The graph, for Graphviz",
      file: (name) => `${name}.dot`,
      make: () => doc.call("exportDot"),
    },
    {
      title: "SVG",
      summary: "The graph, as a picture for a slide",
      file: (name) => `${name}.svg`,
      make: () =>
        isPlain(doc) ? doc.call("exportPlainSvg") : doc.call("exportSvg", projectionOf(doc).peek()),
    },
  ],
} satisfies Feature;
