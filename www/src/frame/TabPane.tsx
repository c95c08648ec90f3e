import { PASSES, type Pass } from "../../../link/scene.ts";
import { tab } from "../state/cursor.ts";
import { options, setOptions } from "../state/document.ts";
import { inspected } from "../state/inspected.ts";
import { registerKeys } from "../state/keys.ts";
import { GraphTab } from "../tabs/graph/GraphTab.tsx";
import { lazy } from "../ui/lazy.tsx";
import { Segmented } from "../ui/Segmented.tsx";
import { Guard } from "./Guard.tsx";
import { Retry } from "./Problems.tsx";

const LivenessTab = lazy(
  async () => (await import("../tabs/liveness/LivenessTab.tsx")).LivenessTab,
);
const LoopsTab = lazy(async () => (await import("../tabs/loops/LoopsTab.tsx")).LoopsTab);
const OptimizerTab = lazy(
  async () => (await import("../tabs/optimizer/OptimizerTab.tsx")).OptimizerTab,
);

export const TABS = {
  graph: { title: "Graph", View: GraphTab },
  optimizer: { title: "Optimizer", View: OptimizerTab },
  liveness: { title: "Liveness", View: LivenessTab },
  loops: { title: "Loops", View: LoopsTab },
} satisfies Record<Pass, unknown>;

const READS = [
  { value: "listing", label: "As given", title: "Read the listing, so that offsets match it" },
  { value: "optimized", label: "Optimized", title: "Read the register optimizer's output" },
] as const;

registerKeys("Page", [
  {
    keys: ["1", "2", "3", "4"],
    does: "Graph, Optimizer, Liveness, Loops",
    run: (key) => {
      tab.value = PASSES[Number(key) - 1] ?? tab.value;
    },
  },
]);

export function TabPane() {
  const open = tab.value;
  const { View } = TABS[open];
  const interrupted = inspected.value?.interruption.value;
  return (
    <div class="tab-pane">
      <div class="toolbar tab-bar">
        <div class="tabs" role="tablist" aria-label="Pass">
          {PASSES.map((pass) => (
            <button
              key={pass}
              type="button"
              role="tab"
              id={`tab-${pass}`}
              aria-selected={pass === open}
              aria-controls="tab-panel"
              onClick={() => {
                tab.value = pass;
              }}
            >
              {TABS[pass].title}
            </button>
          ))}
        </div>
        <span class="spacer" />
        <Segmented
          label="Bytecode that liveness, graph and loops read"
          value={options.value.reads}
          choices={READS}
          onChange={(reads) => setOptions({ reads })}
        />
      </div>
      {interrupted && (
        <p class="problem error" role="alert">
          {interrupted} <Retry />
        </p>
      )}
      <div class="fill tab-panel" id="tab-panel" role="tabpanel" aria-labelledby={`tab-${open}`}>
        <Guard key={open}>{inspected.value && <View />}</Guard>
      </div>
    </div>
  );
}
