import type { LoopCycle } from "#engine";
import { NodeChip } from "../ui/index.ts";

const MOST = 24;

export function CycleChips({ cycle: { nodes, operators } }: { cycle: LoopCycle }) {
  return (
    <>
      {nodes.slice(0, MOST).map((node, index) => (
        <NodeChip key={node} node={node} label={operators[index]} />
      ))}
      {nodes.length > MOST && `and ${nodes.length - MOST} more`}
    </>
  );
}
