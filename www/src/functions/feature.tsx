import { titleOfFunction } from "../model/functions.ts";
import { type Feature, registerKeys, showDialog, useDoc } from "../model/index.ts";
import { LAST_RESORT } from "../model/registry.ts";
import { DialogButton, Icon } from "../ui/index.ts";
import { choicesOf } from "./choices.ts";
import { PICKER } from "./dialog.ts";
import { openListing } from "./dump.ts";

registerKeys("Page", [
  {
    keys: ["g"],
    does: "Go to another function",
    run: (_, doc) => choicesOf(doc).value.length > 1 && showDialog(PICKER),
  },
]);

function FunctionName() {
  const doc = useDoc();
  const choices = choicesOf(doc).value;
  const chosen = choices.find(({ index }) => index === doc.functionIndex.value);
  const name = chosen?.name ?? doc.inspected.value?.summary.name;
  if (name === undefined) return null;
  const label = <code class="function-name">{titleOfFunction(chosen ?? { name })}</code>;
  if (choices.length < 2) return label;
  return (
    <DialogButton dialog={PICKER} look="outlined">
      <span class="visually-hidden">Function </span>
      {label}
      {choices.length > 2 && <span class="muted">of {choices.length.toLocaleString("en")}</span>}
      <Icon name="down" />
    </DialogButton>
  );
}

export default {
  actions: [{ order: 10, View: FunctionName }],
  openers: [
    {
      // The reader says best what is wrong with a text that is nothing else.
      order: LAST_RESORT + 1,
      accepts: () => true,
      async open(file, desk) {
        const doc = await openListing(file, desk);
        if (doc) showDialog({ ...PICKER, doc });
      },
    },
  ],
} satisfies Feature;
