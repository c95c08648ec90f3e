/** Options that several commands share, and the readers of their values. */

import { type Command, InvalidArgumentError } from "commander";
import { UsageError } from "./failure.ts";

export function withGraphOptions(command: Command): Command {
  return command
    .option("--osr <OFFSET>", "enter at the loop whose JumpLoop has this offset", upTo(2 ** 31 - 1))
    .option("--new-target <REGISTER>", "in a listing, the register of new.target", register)
    .option("--extended-contexts", "a sloppy eval has added variables to the contexts");
}

export function upTo(most: number): (given: string) => number {
  return (given) => {
    if (/^\d+$/.test(given) && Number(given) <= most) return Number(given);
    throw new InvalidArgumentError(`It takes a whole number up to ${most}.`);
  };
}

function register(given: string): string {
  if (/^r\d{1,9}$/.test(given)) return given;
  throw new InvalidArgumentError("It takes a register such as r0.");
}

/** What `--arg` tells the loops. A value that is passed to a run may be of any other type too. */
export function loopArguments(given: Record<string, string> = {}, arePassed = false) {
  const values: Record<string, number | boolean> = {};
  for (const [parameter, text] of Object.entries(given)) {
    if (/^(true|false)$/i.test(text)) values[parameter] = /true/i.test(text);
    else if (text === "NaN" || !Number.isNaN(Number(text))) values[parameter] = Number(text);
    else if (!arePassed) {
      throw new UsageError(
        `--arg ${parameter}=${text}: it takes a parameter and a number or Boolean`,
      );
    }
  }
  return values;
}
