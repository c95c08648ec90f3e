import { readText } from "../engine/index.ts";
import { offerFunctions } from "../functions/dialog.ts";
import type { Feature, Scene } from "../model/index.ts";
import { LAST_RESORT } from "../model/registry.ts";
import { kindOfText } from "../model/sniff.ts";
import { SourcePane } from "./SourcePane.tsx";

const KINDS: Record<string, Scene["kind"]> = { m: "module", c: "commonjs" };
const SHORT = 10_000;

export default {
  editors: [
    {
      order: 10,
      View: SourcePane,
      when: ({ input, source }) => input.value === "source" || source.value !== "",
    },
  ],
  openers: [
    {
      order: LAST_RESORT,
      // A short paste with no instruction in it can only be source, if it is anything.
      accepts: ({ name, head }) =>
        (kindOfText(head, name) ?? (!name && head.length < SHORT && "source")) === "source",
      async open(file, desk) {
        const wanted = desk.begin();
        const source = await readText(file);
        if (!wanted()) return;
        const [, prefix = "", language] = /\.([cm]?)([jt])s$/.exec(file.name.toLowerCase()) ?? [];
        const [kind, typescript] = [KINDS[prefix] ?? (file.name ? "node" : null), language === "t"];
        const doc = desk.open({ input: "source", source, title: file.name, kind, typescript });
        // The clipboard may have held the only copy.
        doc.own.value = !file.name;
        if (file.name) offerFunctions(doc);
      },
    },
  ],
} satisfies Feature;
