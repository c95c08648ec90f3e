import { useDoc } from "../../model/index.ts";
import { Segmented } from "../../ui/index.ts";
import { cameraOf } from "../camera.ts";
import { showNeighbourhood } from "../keys.ts";
import type { Nodes } from "../model/nodes.ts";
import { Search } from "./Search.tsx";

const VIEWS = [
  { value: "plain", label: "SSA", title: "Textbook SSA, without V8’s bookkeeping" },
  { value: "blocks", label: "Blocks", title: "V8’s own nodes in order, inside their basic blocks" },
  { value: "sea", label: "Sea of nodes", title: "A box for each node, and a line for each edge" },
] as const;

const REACHES = ["All nodes", "Neighbours", "Within 2 edges", "Within 3 edges"];

interface ToolbarProps {
  nodes: Nodes | undefined;
  /** Whether there is a current step to follow. */
  isStepped?: boolean;
  /** Only the builder's graph can be shown as textbook SSA. */
  hasPlain?: boolean;
}

export function Toolbar({ nodes, isStepped = true, hasPlain = true }: ToolbarProps) {
  const doc = useDoc();
  const { graphView, selection, setGraphView } = doc;
  const { following } = cameraOf(doc);
  const { view: wanted, neighbourhood } = graphView.value;
  const view = wanted === "plain" && !hasPlain ? "blocks" : wanted;
  const reach = neighbourhood > 0 && selection.value.node !== undefined ? neighbourhood : 0;
  return (
    <div class="toolbar">
      <Segmented
        label="View"
        value={view}
        choices={hasPlain ? VIEWS : VIEWS.slice(1)}
        onChange={(chosen) => setGraphView({ view: chosen, neighbourhood: 0 })}
      />
      <select
        aria-label="Nodes to show"
        hidden={view === "plain" && reach === 0}
        value={Math.min(reach, REACHES.length - 1)}
        onChange={(event) => showNeighbourhood(doc, Number(event.currentTarget.value))}
      >
        {REACHES.map((label, radius) => (
          <option key={label} value={String(radius)}>
            {label}
          </option>
        ))}
      </select>
      {isStepped && (
        <button
          type="button"
          class="button"
          title="Keep the current step’s node in view"
          aria-pressed={following.value}
          onClick={() => {
            following.value = !following.value;
          }}
        >
          Follow
        </button>
      )}
      <span class="spacer" />
      {nodes && <Search nodes={nodes} />}
    </div>
  );
}
