import { signal } from "@preact/signals";

export type DialogName =
  "examples" | "open" | "picker" | "export" | "share" | "names" | "note" | "command" | "help";

export const dialog = signal<DialogName | undefined>(undefined);

export const opens = (name: DialogName) => () => {
  dialog.value = name;
};

export function closeDialog(): void {
  dialog.value = undefined;
}
