/**
 * The page starts on a smaller engine, from which the build has cut the `Inspection` methods with
 * these prefixes. The first call of one loads the whole engine.
 */
export const LATE_METHODS = ["loops", "export", "compareWithV8"];

export function isLate(method: string): boolean {
  return LATE_METHODS.some((prefix) => method.startsWith(prefix));
}
