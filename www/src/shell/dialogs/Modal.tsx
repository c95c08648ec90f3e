import "./dialogs.css";
import { useLayoutEffect, useRef } from "preact/hooks";
import { dialog } from "../../model/dialog.ts";
import { closeDialog } from "../../model/index.ts";
import { Guard, IconButton } from "../../ui/index.ts";

export function Modal() {
  const element = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const [modal, opener] = [element.current, document.activeElement];
    modal?.showModal();
    // Left alone, a browser would focus the body whenever it scrolls. The body may load later.
    const focusFirst = () => {
      const first = (selector: string) => modal?.querySelector<HTMLElement>(selector);
      const target = first("[autofocus]") ?? first("input:not([hidden]), textarea, .choice");
      target?.focus();
      if (target) arrival.disconnect();
    };
    const arrival = new MutationObserver(focusFirst);
    if (modal) arrival.observe(modal, { childList: true, subtree: true });
    focusFirst();
    return () => {
      arrival.disconnect();
      modal?.close();
      if (opener instanceof HTMLElement) opener.focus();
    };
  }, []);
  if (!dialog.value) return null;
  const { title, name = "plain", Body } = dialog.value;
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
