import type { SavedFrame, SavedRegister } from "#engine";
import { NodeChip, RegisterChip } from "../../../ui/index.ts";
import type { Nodes } from "../../model/nodes.ts";

/** A longer run of dead registers takes one row. */
const LONGEST_RUN = 4;

interface SavedRegistersProps {
  nodes: Nodes;
  frame: SavedFrame;
  /** The selected node: the frame state itself, or a node that takes it. */
  owner: number;
}

export function SavedRegisters({ nodes, frame, owner }: SavedRegistersProps) {
  return (
    <details open={owner === frame.node}>
      <summary>Registers saved by n{frame.node}</summary>
      <table aria-label="Saved registers">
        <tbody>
          {rows(frame.registers).map(([{ register, node }, ...others]) => (
            <tr key={register}>
              <th scope="row">
                <RegisterChip register={register} dim={node === undefined} />
                {others.length > 0 && <span class="code"> to {others.at(-1)?.register}</span>}
              </th>
              <td>
                {node === undefined ? (
                  <span class="muted">optimized out</span>
                ) : (
                  <NodeChip node={node} label={nodes.label(node)} />
                )}
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </details>
  );
}

type Run = [SavedRegister, ...SavedRegister[]];

function rows(registers: SavedRegister[]): Run[] {
  const isDeadLocal = ({ register, node }: SavedRegister) =>
    node === undefined && register.startsWith("r");
  const runs: Run[] = [];
  for (const saved of registers) {
    const run = runs.at(-1);
    if (run && isDeadLocal(run[0]) && isDeadLocal(saved)) run.push(saved);
    else runs.push([saved]);
  }
  return runs.flatMap((run) => (run.length > LONGEST_RUN ? [run] : run.map((one): Run => [one])));
}
