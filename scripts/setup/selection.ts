import { fail } from "./process.ts";

/** The parts of a script that its arguments name, or all of them. */
export function select(parts: string[], named: string[]): string[] {
  const unknown = named.find((name) => !parts.includes(name));
  if (unknown !== undefined) fail(`There is no "${unknown}". Choose from: ${parts.join(", ")}.`);
  return named.length > 0 ? named : parts;
}
