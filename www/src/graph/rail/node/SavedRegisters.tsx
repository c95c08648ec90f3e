import { batch } from "@preact/signals";
import type { SavedFrame, SavedRegister } from "#engine";
import { useDoc } from "../../../model/index.ts";
import { NodeChip, RegisterChip } from "../../../ui/index.ts";
import { revealInPane } from "../../../ui/scroll.ts";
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
  const isOwn = owner === frame.node;
  return (
    <details
      open={isOwn}
      onToggle={({ currentTarget }) => !isOwn && currentTarget.open && revealInPane(currentTarget)}
    >
      <summary>Registers saved by n{frame.node}</summary>
      <table aria-label="Saved registers">
        <tbody>
          {rows(frame.registers).map(([{ register, node, awaitsResult }, ...others]) => (
            <tr key={register}>
              <th scope="row">
                <RegisterChip register={register} dim={node === undefined} />
                {others.length > 0 && <span class="code"> to {others.at(-1)?.register}</span>}
              </th>
              <td>
                {node === undefined ? (
                  <span class="muted">
                    optimized out:{" "}
                    {awaitsResult ? "gets the result" : <WhyDead {...{ frame, register }} />}
                  </span>
                ) : (
                  <NodeChip node={node} label={nodes.label(node)} />
                )}
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      <p>{frame.resumes}</p>
    </details>
  );
}

function WhyDead({ frame, register }: { frame: SavedFrame; register: string }) {
  const { goToLine, selection, tab } = useDoc();
  const ask = () =>
    batch(() => {
      tab.value = "liveness";
      goToLine(frame.line);
      selection.value = { register, side: frame.isAfter ? "after" : "before" };
    });
  return (
    <button type="button" class="link" aria-label={`Why is ${register} dead?`} onClick={ask}>
      why dead?
    </button>
  );
}

type Run = [SavedRegister, ...SavedRegister[]];

function rows(registers: SavedRegister[]): Run[] {
  const isDeadLocal = ({ register, node, awaitsResult }: SavedRegister) =>
    node === undefined && !awaitsResult && register.startsWith("r");
  const runs: Run[] = [];
  for (const saved of registers) {
    const run = runs.at(-1);
    if (run && isDeadLocal(run[0]) && isDeadLocal(saved)) run.push(saved);
    else runs.push([saved]);
  }
  return runs.flatMap((run) => (run.length > LONGEST_RUN ? [run] : run.map((one): Run => [one])));
}
