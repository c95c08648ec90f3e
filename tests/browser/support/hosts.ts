/** Servers on loopback that stand in for a file host and for a blog. */

import { createServer, type RequestListener } from "node:http";
import type { AddressInfo } from "node:net";
import sirv from "sirv";
import { SITE } from "../../../scripts/build/steps.ts";

const PREFIX = "/some/deep/path";

async function listen(path: string, answer: RequestListener) {
  const server = createServer(answer);
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  return {
    address: `http://127.0.0.1:${(server.address() as AddressInfo).port}${path}`,
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
}

/** The built site, under a sub-path. */
export function hostSite() {
  const files = sirv(SITE, { dev: true });
  return listen(`${PREFIX}/`, (request, response) => {
    if (request.url?.startsWith(`${PREFIX}/`)) {
      request.url = request.url.slice(PREFIX.length);
      files(request, response);
    } else {
      response.writeHead(404, { "Content-Type": "text/html" }).end("<p>Not here.</p>");
    }
  });
}

/** A long page of another origin, with no margin to hide an overflow. The frame starts at `top`. */
export function hostPost(embedCode: string, top = 0) {
  const page = `<!doctype html><meta name="viewport" content="width=device-width">
    <body style="margin: 0; padding: ${top}px 0 2000px">${embedCode}`;
  return listen("/", (_, response) => {
    response.writeHead(200, { "Content-Type": "text/html" }).end(page);
  });
}
