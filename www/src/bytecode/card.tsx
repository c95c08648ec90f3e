/** What a bytecode does, its operands, and what it reads and writes. */

import { render } from "preact";
import type { BytecodeCard, ListingRow } from "#engine";

/** With `row`, the registers are those of that instruction. */
export function cardOf(
  card: BytecodeCard,
  written: string,
  row: ListingRow | undefined,
): HTMLElement {
  const { summary, operands } = card;
  const used = (
    usesAccumulator: boolean,
    actual: string[] | undefined,
    role: "isRead" | "isWritten",
  ) => {
    const registers = actual ?? operands.filter((it) => it[role]).map(({ name }) => name);
    return [...(usesAccumulator ? ["acc"] : []), ...registers].join(", ") || "nothing";
  };
  const dom = document.createElement("div");
  render(
    <div class="bytecode-card" role="tooltip">
      <p class="code">
        <b>{card.mnemonic}</b> {operands.map(({ name }) => name).join(", ")}
      </p>
      <p>
        {summary
          .split("`")
          .map((part, index) => (index % 2 ? <code key={index}>{part}</code> : part))}{" "}
        {encodingNote(written)}
      </p>
      <dl>
        {operands.map(({ name, description }) => [
          <dt key={name} class="code">
            {name}
          </dt>,
          <dd key={description}>{description}</dd>,
        ])}
        <dt>Reads</dt>
        <dd class="code">{used(card.readsAccumulator, row?.reads, "isRead")}</dd>
        <dt>Writes</dt>
        <dd class="code">{used(card.writesAccumulator, row?.writes, "isWritten")}</dd>
      </dl>
      {card.clobbersAccumulator && (
        <p class="muted">It leaves nothing usable in the accumulator.</p>
      )}
      {!card.isCurrent && <p class="muted">It belongs to another V8 release than this listing.</p>}
    </div>,
    dom,
  );
  return dom;
}

function encodingNote(written: string): string {
  if (/^Star\d/.test(written)) return "This one-byte form has its register built in.";
  const pooled = /^Jump\w*Constant/.test(written)
    ? "The distance is too long for the operand, so it is in the constant pool. "
    : "";
  if (written.endsWith(".Wide")) return `${pooled}A prefix widens its operands to two bytes.`;
  return written.endsWith(".ExtraWide")
    ? `${pooled}A prefix widens its operands to four bytes.`
    : pooled;
}
