/** Options that several commands share, and the readers of their values. */

import { type Command, InvalidArgumentError } from "commander";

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

export type LoopArguments = Record<string, number | boolean>;

export function addLoopArgument(given: string, earlier: LoopArguments = {}): LoopArguments {
  const [, parameter, text] = /^(a\d{1,5})=(\S+)$/.exec(given) ?? [];
  if (parameter && text) {
    if (/^(true|false)$/i.test(text)) return { ...earlier, [parameter]: /true/i.test(text) };
    if (text === "NaN" || !Number.isNaN(Number(text))) return { ...earlier, [parameter]: +text };
  }
  throw new InvalidArgumentError("It takes a parameter and a number or Boolean, as in a0=10.");
}
