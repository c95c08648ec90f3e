import { useDoc } from "../model/index.ts";
import { Segmented } from "../ui/index.ts";

const OF_LISTING = [
  { value: "listing", label: "As given", title: "Read the listing, so that offsets match it" },
  {
    value: "optimized",
    label: "Optimized",
    title:
      "Read the register optimizer's output, with its offsets. A dot marks a line that gave none",
  },
] as const;

const OF_SOURCE = [
  {
    value: "unoptimized",
    label: "As given",
    title: "Read what the generator gives the register optimizer",
  },
  {
    value: "optimized",
    label: "Optimized",
    title: "Read the register optimizer's output, which Node prints",
  },
] as const;

export function ReadsChoice() {
  const { input, options, setOptions } = useDoc();
  const [choices, { reads }] = [input.value === "source" ? OF_SOURCE : OF_LISTING, options.value];
  return (
    <Segmented
      label="Bytecode that liveness, graph and loops read"
      value={reads === choices[0].value ? reads : "optimized"}
      choices={choices}
      onChange={(reads) => setOptions({ reads })}
    />
  );
}
