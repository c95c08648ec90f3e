import type { BuilderBackEdge } from "#engine";
import { useDoc } from "../../../model/index.ts";
import { Choice } from "./Choice.tsx";

/** Where the graph is entered: at the function's start, or at a running loop. */
export function Entry({ backEdges }: { backEdges: readonly BuilderBackEdge[] }) {
  const { options, setOptions } = useDoc();
  const { osr } = options.value;
  if (backEdges.length === 0 && osr === undefined) return null;
  return (
    <Choice
      label="Entry"
      value={osr}
      unset="the function's start"
      choices={backEdges.map(
        ({ offset, header }) => [offset, `OSR, loop @${header}–${offset}`] as const,
      )}
      onChange={(offset) => setOptions({ osr: offset })}
    />
  );
}
