import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import type { Server } from "node:http";
import type { AddressInfo } from "node:net";
import { basename } from "node:path";
import type { Call, Settings } from "../arguments.ts";
import { Failure } from "../failure.ts";
import { displayName, readText, reasonOf } from "../file.ts";
import { declaredKind, isJavaScript } from "../javascript/kind.ts";
import { print } from "../output.ts";
import { DEFAULT_PORT, LOOPBACK, localPage } from "../server/address.ts";
import { apiRoutes, type ServedFile, type Status } from "../server/api.ts";
import { localServer } from "../server/server.ts";

export async function serve(call: Call<"serve">): Promise<void> {
  const [path] = call.files;
  const file = path === undefined ? undefined : await fileReader(path, call);
  const fragment = path && file ? await fragmentFor(path, (await file()).text, call) : "";
  const server = localServer(apiRoutes({ node: call.node, status: versionsOf(call.node), file }));
  const page = localPage(await listen(server, call.port)) + fragment;
  await print(call.format === "json" ? JSON.stringify({ url: page }) : page);
  if (call.open) openBrowser(page);
}

/** Fails now if the file cannot be read. Later it is read afresh, so that a reload shows edits. */
async function fileReader(path: string, settings: Settings): Promise<() => Promise<ServedFile>> {
  const first = await readText(path);
  const javaScript = settings.kind !== undefined || isJavaScript(path);
  return async () => ({
    name: basename(displayName(path)),
    text: path === "-" ? first : await readText(path),
    type: javaScript ? "javascript" : "listing",
    kind: javaScript ? (settings.kind ?? declaredKind(path)) : undefined,
  });
}

/** Only a link can open the page on one function, or as one version. */
async function fragmentFor(path: string, text: string, settings: Settings): Promise<string> {
  if (settings.function === undefined && settings.v8 === undefined) return "";
  const { linkTo } = await import("./link.ts");
  return `#${(await linkTo(path, text, settings)).fragment}`;
}

function versionsOf(node: string): Status {
  try {
    const script = "JSON.stringify({ node: process.versions.node, v8: process.versions.v8 })";
    if (node === process.execPath) return { node: process.versions.node, v8: process.versions.v8 };
    return JSON.parse(execFileSync(node, ["-p", script], { encoding: "utf8", timeout: 30_000 }));
  } catch (thrown) {
    throw new Failure(`cannot run ${node}: ${reasonOf(thrown)}`);
  }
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

function openBrowser(url: string): void {
  const openers: Partial<Record<NodeJS.Platform, string>> = { darwin: "open", win32: "explorer" };
  spawn(openers[process.platform] ?? "xdg-open", [url], { stdio: "ignore", detached: true })
    // The address is printed already, so a machine with no browser has lost nothing.
    .on("error", () => undefined)
    .unref();
}
