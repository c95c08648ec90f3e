import { useState } from "preact/hooks";
import type { NodeLink } from "#engine";
import { nodesOf } from "../../graph/model/nodes.ts";
import { useDoc } from "../../model/index.ts";
import { Panel } from "../../ui/index.ts";
import { traceOf } from "../state.ts";
import { TraceChip } from "./TraceChip.tsx";

const FIRST_SHOWN = 6;

/** What the phase in view did to the graph before it. */
export function ChangesPanel() {
  const { phase = 0, graph } = traceOf(useDoc()).shown.value ?? {};
  if (!graph?.view.changes) return null;
  const { changes, numbers } = graph.view;
  const nodes = nodesOf(graph.view.nodes);
  const linksTo = (ids: number[]) =>
    ids.map((id) => ({
      phase,
      number: numbers[id] ?? 0,
      label: `${nodes.get(id).name} ${nodes.label(id)}`,
    }));
  const groups = Object.entries({
    Added: linksTo(changes.added),
    Removed: changes.removed,
    Changed: linksTo(changes.changed),
    "New type": linksTo(changes.retyped),
  }).filter(([, links]) => links.length > 0);
  if (groups.length === 0) return null;
  return (
    <Panel title="Changes">
      {groups.map(([name, links]) => (
        <Group key={`${phase} ${name}`} name={name} links={links} />
      ))}
    </Panel>
  );
}

function Group({ name, links }: { name: string; links: NodeLink[] }) {
  const [shown, setShown] = useState(FIRST_SHOWN);
  return (
    <section class="trace-changes" aria-label={name}>
      <h3 class="muted">
        {name}: {links.length}
      </h3>
      {links.slice(0, shown).map((link) => (
        <TraceChip key={link.number} link={link} />
      ))}
      {links.length > shown && (
        <button type="button" class="link" onClick={() => setShown(shown * 8)}>
          {links.length - shown} more
        </button>
      )}
    </section>
  );
}
