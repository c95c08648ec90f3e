import "./dialogs.css";
import type { ComponentType } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Guard } from "../frame/Guard.tsx";
import { closeDialog, type DialogName, dialog } from "../state/dialog.ts";
import { IconButton } from "../ui/Icon.tsx";
import { Command } from "./Command.tsx";
import { Examples } from "./Examples.tsx";
import { Export } from "./Export.tsx";
import { Help } from "./Help.tsx";
import { Names } from "./Names.tsx";
import { NoteEditor } from "./NoteEditor.tsx";
import { Open } from "./Open.tsx";
import { Picker } from "./Picker.tsx";
import { Share } from "./Share.tsx";

const DIALOGS: Record<DialogName, { title: string; Body: ComponentType }> = {
  examples: { title: "Examples", Body: Examples },
  open: { title: "Open", Body: Open },
  picker: { title: "Functions", Body: Picker },
  export: { title: "Export", Body: Export },
  share: { title: "Share", Body: Share },
  names: { title: "Register names", Body: Names },
  note: { title: "Note on this step", Body: NoteEditor },
  command: { title: "Compile your own JavaScript", Body: Command },
  help: { title: "Help", Body: Help },
};

export function Dialogs() {
  const name = dialog.value;
  return name ? <Modal key={name} name={name} /> : null;
}

function Modal({ name }: { name: DialogName }) {
  const element = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const [modal, opener] = [element.current, document.activeElement];
    modal?.showModal();
    // Left alone, a browser would focus the body whenever it scrolls.
    const first = (selector: string) => modal?.querySelector<HTMLElement>(selector);
    (first("[autofocus]") ?? first("input, textarea, .choice"))?.focus();
    return () => {
      modal?.close();
      if (opener instanceof HTMLElement) opener.focus();
    };
  }, []);
  const { title, Body } = DIALOGS[name];
  return (
    <dialog
      ref={element}
      class={`dialog dialog-${name}`}
      aria-labelledby="dialog-title"
      onCancel={closeDialog}
      onPointerDown={(event) => event.target === element.current && closeDialog()}
    >
      <h2 id="dialog-title">{title}</h2>
      <div class="dialog-body">
        <Guard>
          <Body />
        </Guard>
      </div>
      <IconButton icon="close" label="Close" onClick={closeDialog} />
    </dialog>
  );
}
