import { signal } from "@preact/signals";
import { embedded } from "../embed.ts";

/** The widths at which compact.css and embedded.css take the rail from the tab's side. */
const narrow = matchMedia(`(width < ${embedded ? 1000 : 720}px)`);

export const isRailAway = signal(narrow.matches);
narrow.addEventListener("change", ({ matches }) => {
  isRailAway.value = matches;
});
