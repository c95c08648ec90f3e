/** Puts the page on loopback, and shows it. */

import { once } from "node:events";
import type { Server } from "node:http";
import type { AddressInfo } from "node:net";
import type { Command } from "commander";
import { Failure } from "../failure.ts";
import { reasonOf } from "../file.ts";
import { upTo } from "../options.ts";
import { DEFAULT_PORT, LOOPBACK, localPage } from "./address.ts";
import type { Route } from "./api.ts";

export interface Hosting {
  port?: number;
  open: boolean;
}

export function withHostingOptions(command: Command): Command {
  return command
    .option("--port <N>", "listen on this port; 0 takes any free one", upTo(65535))
    .option("--no-open", "print the address, and start no browser");
}

/** Gives the page's address, which ends in `suffix`. */
export async function host(routes: Map<string, Route>, suffix: string, { port, open }: Hosting) {
  const { localServer } = await import("./server.ts");
  const page = localPage(await listen(localServer(routes), port)) + suffix;
  if (open) void openBrowser(page);
  return page;
}

/** With no port asked for, any free one will do if the usual one is taken. */
async function listen(server: Server, port: number | undefined): Promise<number> {
  try {
    await once(server.listen(port ?? DEFAULT_PORT, LOOPBACK), "listening");
    return (server.address() as AddressInfo).port;
  } catch (thrown) {
    if (port === undefined) return listen(server, 0);
    throw new Failure(`cannot listen on port ${port}: ${reasonOf(thrown)}`);
  }
}

/** The address is printed too, so a machine with no browser loses nothing. */
async function openBrowser(url: string): Promise<void> {
  const { default: open } = await import("open");
  const ignore = () => undefined;
  await open(url).then((browser) => browser.on("error", ignore), ignore);
}
