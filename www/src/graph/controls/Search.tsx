import { useMemo, useState } from "preact/hooks";
import { hidesLater, useDoc } from "../../model/index.ts";
import { SEARCH_ID } from "../keys.ts";
import type { Nodes } from "../model/nodes.ts";
import { PlainNodes } from "../plain/nodes.ts";

/** Enter selects the next match, and Shift+Enter the one before. */
export function Search({ nodes }: { nodes: Nodes }) {
  const doc = useDoc();
  const { goToStep, selection, stepAt } = doc;
  const [query, setQuery] = useState("");
  const all = useMemo(() => nodes.search(query), [nodes, query]);
  const isBuilt = (id: number) => nodes.get(id).step <= (stepAt("graph") ?? 0);
  const found = all.length > 0 && hidesLater(doc, "graph") ? all.filter(isBuilt) : all;
  const at = found.length > 0 ? found.indexOf(selection.value.node ?? -1) : -1;

  const onKeyDown = (event: KeyboardEvent) => {
    if (event.key === "Escape") {
      event.preventDefault();
      document.querySelector<HTMLElement>(".graph-stage")?.focus();
    }
    const node = found.at(event.shiftKey ? Math.max(at, 0) - 1 : (at + 1) % found.length);
    if (event.key !== "Enter" || node === undefined) return;
    const { step } = nodes.get(node);
    if (step > (stepAt("graph") ?? 0)) goToStep("graph", step);
    selection.value = { node };
  };

  return (
    <span class="graph-search">
      <input
        id={SEARCH_ID}
        type="search"
        aria-label="Find a node by id or operator"
        placeholder={
          nodes instanceof PlainNodes ? "Find i1 or phi" : `Find ${nodes.get(0).name[0]}12 or Phi`
        }
        autocomplete="off"
        spellcheck={false}
        value={query}
        onInput={(event) => setQuery(event.currentTarget.value)}
        onKeyDown={onKeyDown}
      />
      <span class="muted" aria-live="polite">
        {query.trim() && (at >= 0 ? `${at + 1} of ${found.length}` : `${found.length} found`)}
      </span>
    </span>
  );
}
