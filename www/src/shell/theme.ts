import { recall, remember } from "../ui/preferences.ts";

const root = document.documentElement;

export function restoreTheme(): void {
  const theme = recall("theme");
  if (theme) root.dataset.theme = theme;
}

/** Choosing the system's own theme goes back to following the system. */
export function toggleTheme(): void {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const next = (root.dataset.theme ?? system) === "dark" ? "light" : "dark";
  if (next === system) delete root.dataset.theme;
  else root.dataset.theme = next;
  remember("theme", root.dataset.theme ?? "");
}
