import type { Command } from "commander";
import { UsageError } from "../failure.ts";
import type { Input } from "../input/input.ts";
import { openInput } from "../input/open.ts";
import { type Settings, settingsOf } from "../program.ts";
import { type InputFunction, inSourceOrder, title } from "../selection.ts";
import { printOutcome } from "./outcome.ts";

export function defineDiff(program: Command): void {
  program
    .command("diff <FILE> <FILE>")
    .description("each function: identical, equivalent or different")
    .action((first, second, _, command) => diff(first, second, settingsOf(command)));
}

async function diff(first: string, second: string, call: Settings): Promise<void> {
  if (first === "-" && second === "-") throw new UsageError("only one file can be standard input");
  const open = (path: string) => openInput(path, call, { needsFacts: true });
  const [a, b] = [await open(first), await open(second)];
  const partners = pairUp(a.functions, b.functions);
  const paired = new Set(partners.values());
  const unpaired = b.functions.filter((each) => !paired.has(each));

  const show = (input: Input, each: InputFunction, compare: () => string) =>
    printOutcome({
      identity: { name: each.name, index: each.index, line: each.line },
      format: call.format,
      produce: () => (call.format === "json" ? compare() : `${title(each)}: ${compare()}`),
      explain: (thrown) => {
        // Only the file that cannot be read can point at the line.
        const partner = partners.get(each);
        return partner && isReadable(a, each)
          ? b.explain(partner, thrown)
          : input.explain(each, thrown);
      },
    });
  const onlyIn = ({ name }: Input) => {
    process.exitCode = 1;
    const reason = `only in ${name}`;
    return call.format === "json"
      ? JSON.stringify({ verdict: "different", reason })
      : `different: ${reason}`;
  };

  for (const each of inSourceOrder(a.functions)) {
    const partner = partners.get(each);
    await show(a, each, () => {
      if (!partner) return onlyIn(a);
      const result = a.all.printDiff(each.index, b.all, partner.index, call.format);
      if (/^(\{"verdict":")?different/.test(result)) process.exitCode = 1;
      return result;
    });
  }
  for (const each of inSourceOrder(unpaired)) await show(b, each, () => onlyIn(b));
}

/** The nth function of a name goes with the nth of that name. Two lone functions always pair. */
function pairUp(a: InputFunction[], b: InputFunction[]): Map<InputFunction, InputFunction> {
  const key = ({ name }: InputFunction) => (a.length === 1 && b.length === 1 ? "" : name);
  const waiting = new Map<string, InputFunction[]>(b.map((each) => [key(each), []]));
  for (const each of b.toReversed()) waiting.get(key(each))?.push(each);

  const partners = new Map<InputFunction, InputFunction>();
  for (const each of a) {
    const partner = waiting.get(key(each))?.pop();
    if (partner) partners.set(each, partner);
  }
  return partners;
}

function isReadable(input: Input, { index }: InputFunction): boolean {
  try {
    input.all.run(index, { command: "list" });
    return true;
  } catch {
    return false;
  }
}
