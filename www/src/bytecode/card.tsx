/** What a bytecode does, its operands, and what it reads and writes. */

import { render } from "preact";
import type { BytecodeCard, BytecodeCardOperand, ListingRow } from "#engine";
import { GLOSSARY } from "./glossary.ts";

/** With `row`, the registers are those of that instruction. */
export function cardOf(
  card: BytecodeCard,
  written: string,
  row: ListingRow | undefined,
): HTMLElement {
  const [summary, names] = GLOSSARY[card.opcode]?.split(" @ ") ?? [];
  const nameOf = namer(names?.split(", ") ?? []);
  const operands = card.operands.map((operand) => ({ ...operand, name: nameOf(operand) }));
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
          ?.split("`")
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

/** Releases differ in their operands, so the glossary's names are matched by kind, in order. */
function namer(names: string[]) {
  const registers = names.filter((name) => !name.startsWith("["));
  const others = names.filter((name) => name.startsWith("["));
  return ({ description, example, isRead, isWritten }: BytecodeCardOperand): string => {
    if (isRead || isWritten) return registers.shift() ?? "out";
    if (description.includes("feedback")) return "[feedback]";
    if (example === "label") return "target";
    return example.startsWith("#") ? "#flags" : (others.shift() ?? "[index]");
  };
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
