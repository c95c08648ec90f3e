import type { PhaseNode } from "#engine";
import { nodesOf } from "../../graph/model/nodes.ts";
import { Inputs, Uses } from "../../graph/rail/node/Links.tsx";
import { DocContext, useDoc } from "../../model/index.ts";
import { Panel } from "../../ui/index.ts";
import { selectionOf } from "../selection.ts";
import { traceOf } from "../state.ts";
import { TraceChip } from "./TraceChip.tsx";

export function TraceNodePanel({ node }: { node: PhaseNode }) {
  const doc = useDoc();
  const { loss, shown, summary } = traceOf(doc);
  const { link, title, meaning, type, representation, history } = node;
  const view = shown.value?.phase === link.phase ? shown.value.graph?.view : undefined;
  const id = view?.numbers.indexOf(link.number) ?? -1;
  const phase = summary.value?.phases[link.phase]?.shortName;
  const links = view && id >= 0 && { nodes: nodesOf(view.nodes), id, step: 1 };
  return (
    <Panel
      title="V8’s node"
      aside={<span class="trace-aside">{`#${link.number} in ${phase}`}</span>}
    >
      <div class="node-facts">
        {loss.value && <p class="problem warning">{loss.value}</p>}
        <h3 class="code" aria-live="polite" title={title}>
          {title}
        </h3>
        {meaning && <p>{meaning}</p>}
        <ol class="trace-history" aria-label="History">
          {history.map(({ text, link }) => (
            <li key={text}>
              {text} {link && <TraceChip link={link} />}
            </li>
          ))}
        </ol>
        <dl>
          <Fact name="Type" text={type} />
          <Fact name="Held as" text={representation} />
          {links && (
            <DocContext.Provider value={selectionOf(doc).marked}>
              <Inputs {...links} hidesControl={view.isTurboshaft} />
              <Uses {...links} hidesControl={view.isTurboshaft} />
            </DocContext.Provider>
          )}
        </dl>
      </div>
    </Panel>
  );
}

function Fact({ name, text }: { name: string; text: string | undefined }) {
  if (!text) return null;
  return (
    <div>
      <dt>{name}</dt>
      <dd class="code trace-fact">{text}</dd>
    </div>
  );
}
