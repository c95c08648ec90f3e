import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";

interface PanelProps {
  title: string;
  /** Shown at the right of the title. */
  aside?: ComponentChildren;
  /** A class of its own. */
  look?: string;
  /** Start folded. */
  folded?: boolean;
  children: ComponentChildren;
}

/** A section of the rail that folds. Its title names the region. */
export function Panel({ title, aside, look = "", folded = false, children }: PanelProps) {
  const [open, setOpen] = useState(!folded);
  return (
    <section class={`panel ${look}`} aria-label={title}>
      <header class="panel-head">
        <h2>
          <button type="button" aria-expanded={open} onClick={() => setOpen(!open)}>
            {title}
          </button>
        </h2>
        {open && aside}
      </header>
      {open && <div class="panel-body">{children}</div>}
    </section>
  );
}
