import { parseArgs } from "node:util";
import { messageOf, UsageError } from "./failure.ts";
import { KINDS } from "./javascript/kind.ts";

const OPTIONS = {
  help: { type: "boolean", short: "h" },
  version: { type: "boolean" },
  function: { type: "string" },
  format: { type: "string" },
  v8: { type: "string" },
  node: { type: "string" },
  kind: { type: "string" },
  port: { type: "string" },
  "no-open": { type: "boolean" },
  mode: { type: "string" },
  osr: { type: "string" },
  "new-target": { type: "string" },
  "extended-contexts": { type: "boolean" },
  arg: { type: "string", multiple: true },
  base: { type: "string" },
} as const;

type Option = keyof typeof OPTIONS;

const COMMON_OPTIONS: Option[] = ["function", "format", "v8", "node", "kind"];

/** How many files each command takes, and its own options. */
const COMMANDS = {
  serve: { files: [0, 1], options: ["port", "no-open"] },
  list: { files: [1], options: [] },
  optimize: { files: [1], options: ["mode"] },
  liveness: { files: [1], options: [] },
  graph: { files: [1], options: ["osr", "new-target", "extended-contexts"] },
  loops: { files: [1], options: ["arg"] },
  diff: { files: [2], options: [] },
  link: { files: [1], options: ["base"] },
} satisfies Record<string, { files: number[]; options: Option[] }>;

type Command = keyof typeof COMMANDS;

export type Settings = ReturnType<typeof settingsOf>;
export type Call<C = Command> = C extends Command ? { command: C } & Settings : never;
export type Invocation = Call | { command: "help" } | { command: "version" };

export function parseInvocation(args: string[]): Invocation {
  const { values, positionals } = parse(args);
  if (values.help || positionals[0] === "help") return { command: "help" };
  if (values.version) return { command: "version" };

  const named = Object.keys(COMMANDS).includes(positionals[0] ?? "");
  if (!named && positionals.length > 1) throw new UsageError(`no command "${positionals[0]}"`);
  const command = named ? (positionals.shift() as Command) : "serve";

  const { files, options } = COMMANDS[command];
  if (!files.includes(positionals.length)) {
    const wanted = files.includes(2) ? "two files" : "one file";
    throw new UsageError(`${command} takes ${wanted}, and was given ${positionals.length}`);
  }
  const allowed: string[] = [...COMMON_OPTIONS, ...options];
  const stray = Object.keys(values).find((option) => !allowed.includes(option));
  if (stray) throw new UsageError(`${command} has no option --${stray}`);
  return { command, ...settingsOf(command, positionals, values) };
}

function parse(args: string[]) {
  try {
    return parseArgs({ args, options: OPTIONS, allowPositionals: true });
  } catch (thrown) {
    // The rest of the message is advice on positional arguments that start with a dash.
    throw new UsageError(messageOf(thrown).replace(/\. To specify a positional.*/s, ""));
  }
}

function settingsOf(command: Command, files: string[], values: ReturnType<typeof parse>["values"]) {
  const exports = command === "graph" ? (["turbolizer", "dot", "svg"] as const) : [];
  return {
    files,
    function: values.function,
    format: choice("format", values.format, ["text", "json", ...exports]) ?? "text",
    v8: values.v8,
    node: values.node ?? process.execPath,
    kind: choice("kind", values.kind, KINDS),
    port: integer("port", values.port, 65535),
    open: !values["no-open"],
    mode: choice("mode", values.mode, ["v8", "best"]),
    osr: integer("osr", values.osr, 2 ** 31 - 1),
    newTarget: register("new-target", values["new-target"]),
    extendedContexts: values["extended-contexts"],
    arguments: Object.fromEntries((values.arg ?? []).map(loopArgument)),
    base: values.base,
  };
}

function choice<const T extends string>(
  option: Option,
  given: string | undefined,
  choices: readonly T[],
): T | undefined {
  const chosen = choices.find((choice) => choice === given);
  if (chosen !== given)
    throw new UsageError(`--${option} takes ${choices.join("|")}, not "${given}"`);
  return chosen;
}

function integer(option: Option, given: string | undefined, most: number): number | undefined {
  if (given === undefined) return undefined;
  if (/^\d+$/.test(given) && Number(given) <= most) return Number(given);
  throw new UsageError(`--${option} takes a whole number up to ${most}, not "${given}"`);
}

function register(option: Option, given: string | undefined): string | undefined {
  if (given === undefined || /^r\d{1,9}$/.test(given)) return given;
  throw new UsageError(`--${option} takes a register such as r0, not "${given}"`);
}

function loopArgument(given: string): [string, number | boolean] {
  const [, parameter, text] = /^(a\d{1,5})=(\S+)$/.exec(given) ?? [];
  if (parameter && text) {
    if (/^(true|false)$/i.test(text)) return [parameter, /true/i.test(text)];
    if (text === "NaN" || !Number.isNaN(Number(text))) return [parameter, Number(text)];
  }
  throw new UsageError(
    `--arg takes a parameter and a number or Boolean, as in a0=10, not "${given}"`,
  );
}
