import type { Command } from "commander";
import { DeoptFiles } from "#engine";
import { Failure, messageOf, UsageError } from "../failure.ts";
import { displayName, readText } from "../file.ts";
import { declaredKind, isJavaScript, type Kind } from "../javascript/kind.ts";
import { inEngine } from "../library/engine.ts";
import { print } from "../output.ts";
import { type Settings, settingsOf } from "../program.ts";
import { isFolder, readFolder } from "../trace/folder.ts";
import type { TraceFile } from "../trace/record.ts";

/** So that a long log is printed without being held whole. */
const EVENTS_AT_ONCE = 1000;

type Given = TraceFile & { kind?: Kind | undefined };

export function defineDeopts(program: Command): void {
  program
    .command("deopts <LOG> [FILE...]")
    .description("a --trace-deopt log, joined to its sources or listings")
    .action(async (log: string, files: string[], _, command) => {
      const settings = settingsOf(command);
      const given = await Promise.all([log, ...files].map((path) => read(path, settings)));
      await showDeopts(given.flat(), settings, print);
    });
}

async function read(path: string, settings: Settings): Promise<Given[]> {
  if (isFolder(path)) return readFolder(path);
  const text = await readText(path);
  const kind = settings.kind ?? (isJavaScript(path, text) ? declaredKind(path) : undefined);
  return [{ name: displayName(path), text, kind }];
}

export async function showDeopts(
  files: Given[],
  { v8, format, function: name }: Settings,
  show: (text: string) => unknown,
): Promise<void> {
  const log = asking(() =>
    files
      .filter(({ name }) => !/^turbo-.*\.json$/.test(name))
      .reduce((all, { name, text, kind }) => all.with(name, text, { kind }), new DeoptFiles())
      .read(v8),
  );
  const count = asking(() => log.count());
  if (format === "text") await show(asking(() => log.text(name)));
  for (let from = 0; format === "json" && from < count; from += EVENTS_AT_ONCE) {
    const lines = asking(() => log.json(from, from + EVENTS_AT_ONCE, name));
    if (lines) await show(lines);
  }
}

function asking<T>(work: () => T): T {
  try {
    return inEngine(work);
  } catch (thrown) {
    if (thrown instanceof TypeError) throw new UsageError(`--v8: ${thrown.message}`);
    throw new Failure(messageOf(thrown));
  }
}
