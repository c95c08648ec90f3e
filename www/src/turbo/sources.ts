import type { TraceSource } from "#engine";
import { tokenLength } from "../source/positions.ts";

export function nameOf({ name }: TraceSource): string {
  return name || "(anonymous)";
}

/** The token at an offset, between at most `reach` characters on either side. */
export function around(text: string, offset: number, reach: number): [string, string, string] {
  const end = offset + tokenLength(text.slice(offset, offset + 80));
  const before = text.slice(Math.max(0, offset - reach), offset);
  return [before, text.slice(offset, end), text.slice(end, end + reach)];
}
