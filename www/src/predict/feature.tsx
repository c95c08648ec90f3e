import { type Feature, PREDICTS, useDoc } from "../model/index.ts";
import { IconButton } from "../ui/index.ts";

function Switch() {
  const predicts = useDoc().field(PREDICTS);
  return (
    <IconButton
      icon="hide"
      label="Hide what later steps will find"
      pressed={predicts.value}
      onClick={() => {
        predicts.value = !predicts.value;
      }}
    />
  );
}

export default {
  stepActions: [{ order: 20, View: Switch }],
  linkNote: (doc) =>
    doc.field(PREDICTS).peek()
      ? "It hides what later steps will find, so that a reader can predict and then step."
      : "For an exercise, first press the crossed eye in the step bar: the link then hides what later steps will find.",
} satisfies Feature;
