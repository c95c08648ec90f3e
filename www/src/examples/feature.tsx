import { type Dialog, type Feature, registerKeys, showDialog } from "../model/index.ts";
import { DialogButton, lazy } from "../ui/index.ts";

const DIALOG: Dialog = {
  title: "Examples",
  name: "examples",
  Body: lazy(async () => (await import("./Examples.tsx")).Examples),
};

registerKeys("Page", [{ keys: ["e"], does: "Examples", run: () => showDialog(DIALOG) }]);

export default {
  actions: [{ order: -10, View: () => <DialogButton dialog={DIALOG} /> }],
} satisfies Feature;
