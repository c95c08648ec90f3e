import { basename } from "node:path";
import type { Command } from "commander";
import { UsageError } from "../failure.ts";
import { displayName, readText } from "../file.ts";
import { isSource } from "../input/open.ts";
import { declaredKind } from "../javascript/kind.ts";
import { print } from "../output.ts";
import { type Settings, settingsOf } from "../program.ts";
import { apiRoutes, type ServedFile } from "../server/api.ts";
import { type Hosting, host, withHostingOptions } from "../server/host.ts";
import { isFolder, readFolder } from "../trace/folder.ts";
import { linkTo } from "./link.ts";

export function defineServe(program: Command): void {
  withHostingOptions(program.command("serve [FILE]", { isDefault: true }))
    .description("open the page, served on this machine only (the default)")
    .allowExcessArguments()
    .action((path, _, command: Command) => {
      if (command.args.length <= 1) return serve(path, settingsOf(command));
      const isNamed = program.args[0] === "serve";
      throw new UsageError(isNamed ? "serve takes one file" : `no command "${path}"`);
    });
}

async function serve(path: string | undefined, call: Settings & Hosting): Promise<void> {
  const node = call.node ?? process.execPath;
  let page: string;
  if (path === undefined || isFolder(path)) {
    page = await host(apiRoutes({ node, trace: path ? await readFolder(path) : [] }), "", call);
  } else {
    const file = await fileReader(path, call);
    const fragment = await fragmentFor(path, (await file()).text, call);
    page = await host(apiRoutes({ node, file }), fragment, call);
  }
  await print(call.format === "json" ? JSON.stringify({ url: page }) : page);
}

/** Fails now if the file cannot be read. Later it is read afresh, so that a reload shows edits. */
async function fileReader(path: string, settings: Settings): Promise<() => Promise<ServedFile>> {
  const first = await readText(path);
  const javaScript = isSource(path, first, settings);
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
  return `#${(await linkTo(path, text, settings)).fragment}`;
}
