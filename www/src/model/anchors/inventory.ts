/** Where a result's instructions and variables are, in its listing or in its source. */

import type { InstructionRow, Instructions } from "#engine";
import type { Inspected } from "../inspected.ts";
import type { Inventory } from "./landmarks.ts";

export function inventoryOf(shown: Inspected): Inventory {
  const isSource = shown.program.origin.input === "source";
  return isSource ? sourceInventory(shown) : listingInventory(shown.listing, shown.instructions);
}

/** An instruction is where its mnemonic starts. */
export function listingInventory(text: string, { input, subject }: Instructions): Inventory {
  const lines = text.split("\n");
  let next = 0;
  const starts = lines.map(({ length }) => {
    next += length + 1;
    return next - length - 1;
  });
  const landmarks = input.map(({ offset, opcode, line }) => {
    const written = lines[line - 1] ?? "";
    // Its written form may be longer, as `Star0` is.
    const column = written.includes(opcode) ? written.indexOf(opcode) : written.search(/\S|$/);
    return { offset, opcode, at: (starts[line - 1] ?? 0) + column };
  });
  return { text, input: landmarks, subject, variables: [] };
}

function sourceInventory({ instructions, summary, program, index }: Inspected): Inventory {
  const { start = 0, isTopLevel = true } = program.functions[index] ?? {};
  // No edit moves or deletes the top level's start.
  const home = isTopLevel ? -1 : start;
  return {
    text: program.origin.text,
    input: instructions.input.map((row) => ({ ...row, at: placeOf(row) ?? home })),
    subject: instructions.subject,
    start: home,
    variables: summary.variables.map(({ register, declaredAt }) => ({ register, at: declaredAt })),
  };
}

/**
 * An operator, or the start of the expression. A position outside the expression is its statement's,
 * which goes to whichever instruction happens to come first.
 */
function placeOf({ position = -1, range }: InstructionRow): number | undefined {
  return range && (range[0] < position && position < range[1] ? position : range[0]);
}
