/** The command line, before any command is added: the common options, and the help around them. */

import { Command, Option } from "commander";
import { version } from "../package.json";
import { USAGE_HINT, UsageError } from "./failure.ts";
import { KINDS, type Kind } from "./javascript/kind.ts";
import type { Format } from "./library/index.ts";
import { complain } from "./output.ts";

/** The options of every command. */
export interface Settings {
  function?: string;
  format: Format;
  v8?: string;
  node?: string;
  kind?: Kind;
}

const EPILOGUE = `
FILE is a bytecode listing, a JavaScript or TypeScript file, or - for standard input.
"borescope help COMMAND" lists a command's own options.

Examples:
  borescope app.js
  borescope graph app.js --function sum --format svg > sum.svg
  borescope loops app.js --function :12 --arg a0=100
  node --print-bytecode app.js | borescope liveness - --function sum
  borescope diff before.txt after.txt

The exit status is 1 if a function fails or differs, and 2 for a usage error.`;

export function newProgram(): Command {
  return new Command("borescope")
    .description("Borescope shows what V8 does with a function, from its source to its graph.")
    .option("--function <NAME|#INDEX|:LINE>", "only these functions")
    .option("--format <FORMAT>", "text, or json: one line for each function", "text")
    .option("--v8 <VERSION>", "follow this release of V8, such as 13.6")
    .option("--node <PATH>", "use this Node")
    .addOption(new Option("--kind <KIND>", "take FILE as JavaScript of this kind").choices(KINDS))
    .version(version, "--version")
    .addHelpText("after", EPILOGUE)
    .configureHelp({ showGlobalOptions: true })
    .configureOutput({
      outputError: (text) => complain(`${text.replace("error:", "borescope:")}${USAGE_HINT}`),
    })
    .exitOverride();
}

/** The common options and the command's own. `formats` are those it has besides text and JSON. */
export function settingsOf<Own = object>(command: Command, formats: Format[] = []): Settings & Own {
  const settings = command.optsWithGlobals<Settings & Own>();
  const allowed = ["text", "json", ...formats];
  if (allowed.includes(settings.format)) return settings;
  throw new UsageError(`--format takes ${allowed.join("|")}, not "${settings.format}"`);
}
