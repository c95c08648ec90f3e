/** Variable names for registers, which no listing has. */

import { signal } from "@preact/signals";

export const givenNames = signal<Record<string, string>>({});
/** Names that the JavaScript makes certain. */
export const inferredNames = signal<Record<string, string>>({});

export function nameOf(register: string): string | undefined {
  return givenNames.value[register] ?? inferredNames.value[register];
}

/** An empty name removes the user's own. */
export function nameRegister(register: string, name: string): void {
  const { [register]: _, ...others } = givenNames.value;
  givenNames.value = name ? { ...others, [register]: name } : others;
}
