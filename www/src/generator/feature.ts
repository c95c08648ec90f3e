import type { Feature } from "../model/index.ts";
import { lazy } from "../ui/index.ts";

export default {
  tabs: [
    {
      id: "generator",
      title: "Generator",
      order: 10,
      View: lazy(async () => (await import("./GeneratorTab.tsx")).GeneratorTab),
      when: ({ input }) => input.value === "source",
      subject: [".generator-variable.current"],
      steps: { pass: "generator", onDemand: true, ownOffsets: true },
    },
  ],
} satisfies Feature;
