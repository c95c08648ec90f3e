import type { IncomingMessage } from "node:http";

export class Refusal extends Error {
  readonly status: number;

  constructor(status: number, message: string) {
    super(message);
    this.status = status;
  }
}

/** A hostile site can point its own name at 127.0.0.1, but the browser then sends that name. */
export function requireLocalHost({ headers }: IncomingMessage): void {
  if (!/^(127\.0\.0\.1|localhost)(:\d+)?$/i.test(headers.host ?? "")) {
    throw new Refusal(403, "Borescope answers only at 127.0.0.1 and localhost.");
  }
}

/** Any site can make a browser send a request here, but not hide where it came from. */
export function requireOwnPage({ headers }: IncomingMessage): void {
  const ownOrigin = headers.origin === undefined || headers.origin === `http://${headers.host}`;
  const ownSite = !/^(cross|same)-site$/.test(String(headers["sec-fetch-site"]));
  if (!ownOrigin || !ownSite) throw new Refusal(403, "Only Borescope's own page may ask for this.");
}
