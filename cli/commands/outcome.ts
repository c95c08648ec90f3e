import { Failure, messageOf, UsageError } from "../failure.ts";
import type { Format } from "../library/index.ts";
import { complain, print } from "../output.ts";

interface Outcome {
  /** The fields that open the JSON line. */
  identity: { file?: string; name: string; index: number; line: number };
  format: Format;
  /** The result in `format`. */
  produce(): string;
  explain(thrown: unknown): string;
}

/** Prints one function's result. A failure sets the exit status, and lets the others go on. */
export async function printOutcome({ identity, format, produce, explain }: Outcome): Promise<void> {
  let result: string;
  try {
    result = produce();
  } catch (thrown) {
    process.exitCode = 1;
    complain(explain(thrown));
    if (format !== "json") return;
    result = JSON.stringify({ error: messageOf(thrown) });
  }
  // Joined as text, because a large graph is slow to parse and print again.
  await print(
    format === "json" ? `${JSON.stringify(identity).slice(0, -1)},${result.slice(1)}` : result,
  );
}

/** One file's failure lets the others go on. */
export async function giveUpOnFile(file: string, format: Format, thrown: unknown): Promise<void> {
  if (!(thrown instanceof Failure) || thrown instanceof UsageError) throw thrown;
  process.exitCode = 1;
  complain(thrown.text);
  const [error] = thrown.message.split("\n");
  if (format === "json") await print(JSON.stringify({ file, error }));
}
