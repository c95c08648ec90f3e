import { useMemo, useState } from "preact/hooks";
import { hidesLater, marksNode, useDoc, useQuery } from "../../model/index.ts";
import { classes } from "../../ui/index.ts";
import { SHOWN_FACTS } from "./fields.ts";
import { useNodes } from "./shown.ts";
import { branchesOf } from "./tree.ts";

const FIRST_ROWS = 60;
const ON_ONE_LINE = 6;
const MOST_MEMBERS = 200;

const SETS = [
  ["uses", "Use", "Read here and defined elsewhere. A φ reads each operand on its edge, not here."],
  ["defs", "Def", "Defined here, φs included. The entry defines the parameters."],
  ["liveIn", "Live in", "use ∪ (live out − def)"],
  ["liveOut", "Live out", "The successors’ live in, and what their φs take from this block"],
] as const;

/** A row for each block of the finished graph. */
export function FactsTable() {
  const doc = useDoc();
  const shown = doc.field(SHOWN_FACTS).value;
  const [limit, setLimit] = useState(FIRST_ROWS);
  const [hasTree, hasSets] = [shown.includes("tree"), shown.includes("sets")];
  const { value } = useQuery("blockFacts", [hasSets], { anyInput: true });
  const nodes = useNodes();
  const isHidden = hidesLater(doc, "graph");
  const table = useMemo(() => {
    if (!value || !nodes) return null;
    const { dominance, sets } = value;
    const inOrder = [...dominance.keys()].map((block) => ({ block, stem: "" }));
    const rows = hasTree ? [...branchesOf(dominance)] : inOrder;
    const named = (block: number) => ({
      node: dominance[block]?.head ?? 0,
      name: dominance[block]?.name ?? "",
    });
    const hasFrontiers = shown.includes("frontiers");
    const columns = hasSets && sets.length > 0 ? SETS : [];
    return (
      <>
        <table>
          <caption class="muted">Of the finished graph</caption>
          <thead>
            <tr>
              <th scope="col" title="Every path from the entry to a block passes its dominators">
                {hasTree ? "Dominator tree" : "Block"}
              </th>
              {hasTree && (
                <th scope="col">
                  <abbr title="Immediate dominator">idom</abbr>
                </th>
              )}
              {hasFrontiers && (
                <th scope="col" title="Where its dominance ends, and its definitions may need a φ">
                  Frontier
                </th>
              )}
              {columns.map(([key, title, meaning]) => (
                <th key={key} scope="col" title={meaning}>
                  {title}
                </th>
              ))}
            </tr>
          </thead>
          <tbody class="code">
            {rows.slice(0, limit).map(({ block, stem }) => {
              const { dominator, frontier = [] } = dominance[block] ?? {};
              return (
                <tr key={block}>
                  <th scope="row">
                    <span class="muted" aria-hidden="true">
                      {stem}
                    </span>
                    <Member {...named(block)} />
                  </th>
                  {hasTree && (
                    <Members members={dominator === undefined ? [] : [named(dominator)]} />
                  )}
                  {hasFrontiers && <Members members={frontier.map(named)} />}
                  {columns.map(([key]) => {
                    const members = sets[block]?.[key] ?? [];
                    const values = members.map((node) => ({ node, name: nodes.get(node).name }));
                    return <Members key={key} members={values} />;
                  })}
                </tr>
              );
            })}
          </tbody>
        </table>
        {rows.length > limit && (
          <button type="button" class="link" onClick={() => setLimit(limit * 4)}>
            {rows.length - limit} more blocks
          </button>
        )}
      </>
    );
  }, [value, nodes, shown, limit]);
  return (
    <section class="plain-facts" aria-label="Block facts">
      {isHidden ? <p class="muted">These are hidden until the last step.</p> : table}
    </section>
  );
}

interface Named {
  node: number;
  name: string;
}

function Members({ members }: { members: Named[] }) {
  return (
    <td class={classes("", { long: members.length > ON_ONE_LINE })}>
      {members.length === 0 && <span class="muted">∅</span>}
      {members
        .slice(0, MOST_MEMBERS)
        .flatMap((member, at) => [at > 0 && " ", <Member key={member.node} {...member} />])}
      {members.length > MOST_MEMBERS && ` and ${members.length - MOST_MEMBERS} more`}
    </td>
  );
}

/** Pointing at a name lights it in every set, which shows its live range. */
function Member({ node, name }: Named) {
  const { hover, pointsAt, selection } = useDoc();
  const selected = selection.value.node === node;
  return (
    <button
      type="button"
      class={classes("plain-member", { hovered: marksNode(hover.value, node) })}
      aria-pressed={selected}
      onClick={() => {
        selection.value = selected ? {} : { node };
      }}
      {...pointsAt({ node })}
    >
      {name}
    </button>
  );
}
