import type { Feature } from "../model/index.ts";
import { lazy } from "../ui/index.ts";

export default {
  panels: [
    {
      order: 10,
      View: lazy(async () => (await import("./ComparisonPanel.tsx")).ComparisonPanel),
      when: (doc) => doc.attachments.value.turbo !== undefined,
    },
  ],
  openers: [
    {
      accepts: ({ name }) => /\.json$/i.test(name),
      open: async (file, desk) => desk.current.peek()?.attach("turbo", file),
    },
  ],
} satisfies Feature;
