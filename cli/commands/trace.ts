import { existsSync } from "node:fs";
import type { Command } from "commander";
import { Failure, UsageError } from "../failure.ts";
import { complain } from "../output.ts";
import { type Settings, settingsOf } from "../program.ts";
import { apiRoutes } from "../server/api.ts";
import { type Hosting, host, withHostingOptions } from "../server/host.ts";
import { prepareFolder, writeFolder } from "../trace/folder.ts";
import { record } from "../trace/record.ts";
import { showDeopts } from "./deopts.ts";

type Call = Settings & Hosting & { out?: string };

export function defineTrace(program: Command): void {
  withHostingOptions(program.command("trace <FILE> [ARGUMENTS...]"))
    .usage("<FILE> [options] [-- ARGUMENTS...]")
    .description("run a program under a real Node, and open what V8 did")
    .option("--out <FOLDER>", "keep the trace in this folder")
    .action((path, args, _, command) => trace(path, args, settingsOf(command)));
}

/** Standard output and the exit status are the program's, so all else goes to standard error. */
async function trace(path: string, args: string[], call: Call): Promise<void> {
  if (!existsSync(path)) throw new Failure(`cannot read ${path}: no such file or directory`);
  if (/^[#:]\d+$/.test(call.function ?? "")) throw new UsageError("trace takes a function's name");
  if (call.out !== undefined) prepareFolder(call.out);
  const node = call.node ?? process.execPath;
  const { status, files } = await record({ node, path, arguments: args, turbo: call.function });
  process.exitCode = status;
  if (call.out !== undefined) writeFolder(call.out, files);
  await showDeopts(files, { format: call.format }, (text) => complain(text.trimEnd()));
  if (call.function !== undefined && !files.some(({ name }) => name.startsWith("turbo-"))) {
    complain(`borescope: warning: TurboFan compiled no function called ${call.function}`);
  }
  if (!call.open && call.port === undefined) return;

  const page = await host(apiRoutes({ node, trace: files }), "", call);
  complain(`\n${page} shows it. Press Ctrl-C to stop.`);
  for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => process.exit(status));
}
