/** Registers and nodes look the same everywhere, and take part in hover and selection. */

import { marksNode, useDoc } from "../model/index.ts";
import { classes } from "./classes.ts";

interface Emphasis {
  /** This step changed it. */
  changed?: boolean | undefined;
  /** Dead, or not materialized: drawn hollow. */
  dim?: boolean | undefined;
  title?: string | undefined;
}

export function RegisterChip({ register, changed, dim, title }: Emphasis & { register: string }) {
  const { hover, nameOf, pointsAt, selection } = useDoc();
  const name = nameOf(register);
  const selected = selection.value.register === register;
  const hovered = hover.value.register === register;
  return (
    <button
      type="button"
      class={classes("chip register", { named: Boolean(name), changed, dim, selected, hovered })}
      title={title}
      aria-pressed={selected}
      onClick={() => {
        selection.value = selected ? {} : { register };
      }}
      {...pointsAt({ register })}
    >
      {register}
      {name && <span class="chip-name"> {name}</span>}
    </button>
  );
}

interface NodeChipProps extends Emphasis {
  node: number;
  name?: string | undefined;
  /** The operator, shown after the id. */
  label?: string | undefined;
}

export function NodeChip({ node, name = `n${node}`, label, changed, dim, title }: NodeChipProps) {
  const { hover, pointsAt, selection } = useDoc();
  const selected = selection.value.node === node;
  const hovered = marksNode(hover.value, node);
  return (
    <button
      type="button"
      class={classes("chip node", { changed, dim, selected, hovered })}
      title={title ?? label}
      aria-pressed={selected}
      onClick={() => {
        selection.value = selected ? {} : { node };
      }}
      {...pointsAt({ node })}
    >
      <span class="chip-id">{name}</span>
      {label && ` ${label}`}
    </button>
  );
}
