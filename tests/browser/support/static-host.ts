import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { test as base } from "@playwright/test";
import sirv from "sirv";
import { SITE } from "../../../scripts/build/steps.ts";

const PREFIX = "/some/deep/path";

/** `staticSite` is the address of the built site on a plain file host, under a sub-path. */
export const test = base.extend<{ staticSite: string }>({
  staticSite: async ({ baseURL: _ }, use) => {
    const files = sirv(SITE, { dev: true });
    const server = createServer((request, response) => {
      if (request.url?.startsWith(`${PREFIX}/`)) {
        request.url = request.url.slice(PREFIX.length);
        files(request, response);
      } else {
        response.writeHead(404, { "Content-Type": "text/html" }).end("<p>Not here.</p>");
      }
    });
    await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
    await use(`http://127.0.0.1:${(server.address() as AddressInfo).port}${PREFIX}/`);
    server.closeAllConnections();
    server.close();
  },
});
