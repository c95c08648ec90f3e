import { useDoc } from "../../model/index.ts";
import { Segmented } from "../../ui/index.ts";
import { cameraOf } from "../camera.ts";
import { showNeighbourhood } from "../keys.ts";
import type { Nodes } from "../model/nodes.ts";
import { Search } from "./Search.tsx";

const VIEWS = [
  { value: "blocks", label: "Blocks", title: "Nodes in order, inside their basic blocks" },
  { value: "sea", label: "Sea of nodes", title: "A box for each node, and a line for each edge" },
] as const;

const REACHES = ["All nodes", "Neighbours", "Within 2 edges", "Within 3 edges"];

interface ToolbarProps {
  nodes: Nodes | undefined;
  /** Whether there is a current step to follow. */
  isStepped?: boolean;
}

export function Toolbar({ nodes, isStepped = true }: ToolbarProps) {
  const doc = useDoc();
  const { graphView, selection, setGraphView } = doc;
  const { following } = cameraOf(doc);
  const { view, neighbourhood } = graphView.value;
  const reach = neighbourhood > 0 && selection.value.node !== undefined ? neighbourhood : 0;
  return (
    <div class="toolbar">
      <Segmented
        label="View"
        value={view}
        choices={VIEWS}
        onChange={(chosen) => setGraphView({ view: chosen, neighbourhood: 0 })}
      />
      <select
        aria-label="Nodes to show"
        value={Math.min(reach, REACHES.length - 1)}
        onChange={(event) => showNeighbourhood(doc, Number(event.currentTarget.value))}
      >
        {REACHES.map((label, radius) => (
          <option key={label} value={radius}>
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
