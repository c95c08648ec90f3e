import type { Doc } from "./doc.ts";
import type { Format, Pass } from "./registry.ts";

/** A pass's result as JSON, offered while its tab is open. `given` are the loops' arguments. */
export function jsonExport(
  doc: Doc,
  pass: Exclude<Pass, "generator">,
  given: string[] = [],
): Format[] {
  const tab = doc.tabs.value.find(({ id }) => id === doc.tab.value);
  if (tab?.id !== pass) return [];
  return [
    {
      title: "JSON",
      summary: `The ${tab.title} tab’s result, as the command prints it`,
      file: (name) => `${name}-${pass}.json`,
      make: () => doc.call("exportJson", pass, given),
    },
  ];
}
