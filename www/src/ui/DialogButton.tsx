import type { ComponentChildren } from "preact";
import { type Dialog, showDialog, useDoc } from "../model/index.ts";

interface DialogButtonProps {
  dialog: Dialog;
  look?: "primary" | "outlined" | "muted";
  /** The dialog's title, if left out. */
  children?: ComponentChildren;
}

export function DialogButton({ dialog, look, children = dialog.title }: DialogButtonProps) {
  const doc = useDoc();
  return (
    <button
      type="button"
      class={look ? `button ${look}` : "button"}
      aria-haspopup="dialog"
      onClick={() => showDialog({ ...dialog, doc })}
    >
      {children}
    </button>
  );
}
