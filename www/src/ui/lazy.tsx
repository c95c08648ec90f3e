import { signal } from "@preact/signals";
import type { ComponentType } from "preact";
import { useEffect } from "preact/hooks";

/** A component whose code is fetched when it is first shown, to keep the first load small. */
export function lazy(load: () => Promise<ComponentType>): ComponentType {
  const loaded = signal<{ View: ComponentType } | "failed" | undefined>(undefined);
  return function Lazy() {
    useEffect(() => {
      if (typeof loaded.peek() === "object") return;
      load().then(
        (View) => {
          loaded.value = { View };
        },
        () => {
          loaded.value = "failed";
        },
      );
    }, []);
    const state = loaded.value;
    if (state !== "failed") return state ? <state.View /> : null;
    return (
      <p class="problem error" role="alert">
        This part of the page did not load. Reload to try again; your text is kept.
      </p>
    );
  };
}
