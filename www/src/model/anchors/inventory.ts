/** Where a result's instructions and variables are, in its listing or in its source. */

import type { Inspected } from "../inspected.ts";
import type { Inventory } from "./landmarks.ts";

type Located = Pick<Inspected, "instructions" | "listing" | "variables" | "program" | "index">;

export function listingInventory({ instructions, listing }: Located): Inventory {
  const lines = listing.split("\n");
  let next = 0;
  const starts = lines.map(({ length }) => {
    next += length + 1;
    return next - length - 1;
  });
  const input = instructions.input.map(({ offset, opcode, line }) => {
    const text = lines[line - 1] ?? "";
    // Its written form may be longer, as `Star0` is.
    const column = text.includes(opcode) ? text.indexOf(opcode) : text.search(/\S|$/);
    return { offset, opcode, at: (starts[line - 1] ?? 0) + column, isStatement: true };
  });
  return { text: listing, input, subject: instructions.subject, variables: [] };
}

/** `text` starts at the position `shift`. */
export function sourceInventory(shown: Located, text: string, shift = 0): Inventory {
  const { instructions, variables, program, index } = shown;
  const input = instructions.input.map(({ offset, opcode, position, isStatement }) => {
    const at = position === undefined || position < shift ? undefined : position - shift;
    return { offset, opcode, at, isStatement };
  });
  const start = program.functions[index]?.start;
  return {
    text,
    input,
    subject: instructions.subject,
    variables: variables.map(({ register, from }) => ({ register, at: from })),
    ...(start !== undefined && { start }),
  };
}
