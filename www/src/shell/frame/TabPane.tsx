import { registerKeys, useDoc } from "../../model/index.ts";
import { Guard, Retry, Segmented } from "../../ui/index.ts";

const READS = [
  { value: "listing", label: "As given", title: "Read the listing, so that offsets match it" },
  { value: "optimized", label: "Optimized", title: "Read the register optimizer's output" },
] as const;

const SOURCE_READS = [
  {
    value: "unoptimized",
    label: "As given",
    title: "Read what the generator gives the register optimizer",
  },
  {
    value: "optimized",
    label: "Optimized",
    title: "Read the optimizer's output, which Node prints",
  },
] as const;

registerKeys("Page", [
  {
    keys: ["1", "2", "3", "4", "5", "6", "7"],
    label: "1 to 7",
    does: "The tabs, from the left",
    run: (key, { tab, tabs }) => {
      tab.value = tabs.value[Number(key) - 1]?.id ?? tab.value;
    },
  },
]);

export function TabPane() {
  const { input, inputFailure, inspected, text, options, setOptions, tab, tabs } = useDoc();
  const [open, { reads }] = [tab.value, options.value];
  const choices = input.value === "source" ? SOURCE_READS : READS;
  const { View, steps } = tabs.value.find(({ id }) => id === open) ?? {};
  const isReady = inspected.value !== undefined || (steps && "count" in steps);
  const interrupted = inspected.value?.interruption.value;
  return (
    <div class="tab-pane">
      <div class="toolbar tab-bar">
        <div class="tabs" role="tablist" aria-label="Pass">
          {tabs.value.map(({ id: pass, title }) => (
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
              {title}
            </button>
          ))}
        </div>
        <span class="spacer" />
        <Segmented
          label="Bytecode that liveness, graph and loops read"
          value={reads === choices[0].value ? reads : "optimized"}
          choices={choices}
          onChange={(reads) => setOptions({ reads })}
        />
      </div>
      {interrupted && (
        <p class="problem error" role="alert">
          {interrupted} <Retry />
        </p>
      )}
      <div class="fill tab-panel" id="tab-panel" role="tabpanel" aria-labelledby={`tab-${open}`}>
        <Guard key={open}>{isReady && View && <View />}</Guard>
        {!isReady && inputFailure.value && text.value !== "" && (
          <p class="message">There is nothing to show until the error in the text is mended.</p>
        )}
      </div>
    </div>
  );
}
