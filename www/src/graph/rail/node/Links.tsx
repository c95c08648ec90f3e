/** A node's edges. Those that a later step adds are hollow. */

import { useState } from "preact/hooks";
import { NodeChip } from "../../../ui/index.ts";
import { KIND_NAMES, type Link, type Nodes } from "../../model/nodes.ts";

const FIRST_SHOWN = 24;

interface LinksProps {
  nodes: Nodes;
  id: number;
  step: number;
  /** For a graph whose control edges are only drawn. */
  hidesControl?: boolean;
  hidesLater?: boolean;
}

function keeper({ step, hidesControl, hidesLater }: LinksProps): (link: Link) => boolean {
  return (link) => !(hidesControl && link.kind === "control") && !(hidesLater && link.step > step);
}

export function Inputs(props: LinksProps) {
  const { nodes, id, step } = props;
  const inputs = nodes.inputs(id).filter(keeper(props));
  return (
    <>
      {Object.entries(KIND_NAMES).map(([kind, name]) => {
        const links = inputs.filter((link) => link.kind === kind);
        const first = (count: number) => links.slice(0, count);
        const row = { nodes, step, name, first, count: links.length };
        return <Row key={`${id} ${kind}`} {...row} end="source" />;
      })}
    </>
  );
}

export function Uses(props: LinksProps) {
  const { nodes, id, step, hidesControl, hidesLater } = props;
  const kept =
    hidesControl || hidesLater ? nodes.uses(id, Infinity).filter(keeper(props)) : undefined;
  const first = (count: number) => kept?.slice(0, count) ?? nodes.uses(id, count);
  const row = { nodes, step, first, count: kept?.length ?? nodes.useCount(id) };
  return <Row key={id} {...row} name="Used by" end="user" />;
}

interface RowProps extends Omit<LinksProps, "id"> {
  name: string;
  end: "source" | "user";
  count: number;
  first(count: number): Link[];
}

function Row({ nodes, step, name, end, count, first }: RowProps) {
  const [shown, setShown] = useState(FIRST_SHOWN);
  if (count === 0) return null;
  return (
    <div>
      <dt>{name}</dt>
      <dd>
        {first(shown).map((link) => (
          <NodeChip
            key={`${link.user} ${link.index}`}
            node={link[end]}
            name={nodes.get(link[end]).name}
            label={nodes.label(link[end])}
            changed={link.step === step}
            dim={link.step > step}
            title={
              link.step > step
                ? `Added at step ${link.step + 1}`
                : `${KIND_NAMES[link.kind]} input ${link.index} of ${nodes.get(link.user).name}`
            }
          />
        ))}
        {count > shown && (
          <button type="button" class="link" onClick={() => setShown(shown * 4)}>
            {count - shown} more
          </button>
        )}
      </dd>
    </div>
  );
}
