/** The compact page, for an iframe. */
export const embedded = new URLSearchParams(location.search).has("embed");

/** This copy's address for a fragment, compact or whole. */
export function addressOf(fragment: string, embed = false): string {
  const url = new URL(location.href);
  url.search = embed ? "embed" : "";
  url.hash = fragment;
  return url.href;
}
