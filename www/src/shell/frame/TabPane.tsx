import type { ComponentChildren } from "preact";
import { registerKeys, useDoc } from "../../model/index.ts";
import { Guard, Retry } from "../../ui/index.ts";

registerKeys("Page", [
  {
    keys: ["1", "2", "3", "4", "5", "6", "7", "8", "9"],
    label: "1 to 9",
    does: "The tabs, from the left",
    run: (key, { tab, tabs }) => {
      tab.value = tabs.value[Number(key) - 1]?.id ?? tab.value;
    },
  },
]);

export function TabPane({ children }: { children?: ComponentChildren }) {
  const { inputFailure, inspected, text, tab, tabs } = useDoc();
  const open = tab.value;
  const { View, steps } = tabs.value.find(({ id }) => id === open) ?? {};
  const isReady = inspected.value !== undefined || (steps && "count" in steps);
  // One cancel can end both an edit and a question about the text before it.
  const interrupted = inputFailure.value ? undefined : inspected.value?.interruption.value;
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
      {children}
    </div>
  );
}
