import { execFileSync } from "node:child_process";
import { basename } from "node:path";
import type { Command } from "commander";
import { Failure, UsageError } from "../failure.ts";
import { displayName, readText, reasonOf } from "../file.ts";
import { declaredKind, isJavaScript } from "../javascript/kind.ts";
import { print } from "../output.ts";
import { type Settings, settingsOf } from "../program.ts";
import { apiRoutes, type ServedFile, type Status } from "../server/api.ts";
import { type Hosting, host, withHostingOptions } from "../server/host.ts";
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
  const file = path === undefined ? undefined : await fileReader(path, call);
  const fragment = path && file ? await fragmentFor(path, (await file()).text, call) : "";
  const node = call.node ?? process.execPath;
  const page = await host(apiRoutes({ node, status: versionsOf(node), file }), fragment, call);
  await print(call.format === "json" ? JSON.stringify({ url: page }) : page);
}

/** Fails now if the file cannot be read. Later it is read afresh, so that a reload shows edits. */
async function fileReader(path: string, settings: Settings): Promise<() => Promise<ServedFile>> {
  const first = await readText(path);
  const javaScript = settings.kind !== undefined || isJavaScript(path, first);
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

function versionsOf(node: string): Status {
  try {
    const script = "JSON.stringify({ node: process.versions.node, v8: process.versions.v8 })";
    if (node === process.execPath) return { node: process.versions.node, v8: process.versions.v8 };
    return JSON.parse(execFileSync(node, ["-p", script], { encoding: "utf8", timeout: 30_000 }));
  } catch (thrown) {
    throw new Failure(`cannot run ${node}: ${reasonOf(thrown)}`);
  }
}
