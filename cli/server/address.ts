export const LOOPBACK = "127.0.0.1";

/** Links name the local page by this port, so it must not change. */
export const DEFAULT_PORT = 8613;

export function localPage(port = DEFAULT_PORT): string {
  return `http://${LOOPBACK}:${port}/`;
}
