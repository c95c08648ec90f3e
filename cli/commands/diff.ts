import type { Command } from "commander";
import { UsageError } from "../failure.ts";
import { readText } from "../file.ts";
import type { Input } from "../input/input.ts";
import { openInput } from "../input/open.ts";
import { type Settings, settingsOf } from "../program.ts";
import { type InputFunction, inSourceOrder, title } from "../selection.ts";
import { printOutcome } from "./outcome.ts";

type Call = Settings & { aligned?: boolean; against?: string };

export function defineDiff(program: Command): void {
  program
    .command("diff <FILE> [FILE]")
    .description("each function: identical, equivalent or different")
    .option("--aligned", "also print the two listings side by side")
    .option(
      "--against <VERSION>",
      "the V8 release of the second file, which may be the first again",
    )
    .action((first, second, _, command) => diff(first, second, settingsOf(command)));
}

async function openBoth(
  first: string,
  second: string | undefined,
  call: Call,
): Promise<[Input, Input]> {
  const { against } = call;
  if (first === "-" && second === "-") throw new UsageError("only one file can be standard input");
  if (second === undefined && against === undefined) {
    throw new UsageError("diff takes two files, or one file and --against VERSION");
  }
  if (against !== undefined && call.node !== undefined) {
    throw new UsageError("--against uses the built-in compiler, so it does not go with --node");
  }
  const how = { needsFacts: true, text: await readText(first) };
  const a = await openInput(first, call, how);
  const other = against === undefined ? call : { ...call, v8: against };
  if (second !== undefined) return [a, await openInput(second, other, { needsFacts: true })];
  if (!a.javaScript) {
    throw new UsageError(`${a.name} is the bytecode of one release; --against needs its source`);
  }
  const named = (input: Input) => ({ ...input, name: `V8 ${input.javaScript?.v8}` });
  return [named(a), named(await openInput(first, other, how))];
}

async function diff(first: string, second: string | undefined, call: Call): Promise<void> {
  const [a, b] = await openBoth(first, second, call);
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
      const result = a.all.printDiff(each.index, b.all, partner.index, call.format, call);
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
