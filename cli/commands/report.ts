/** The commands that print something for each function of one file. */

import type { Call } from "../arguments.ts";
import { openInput } from "../input.ts";
import type { Request } from "../library/index.ts";
import { complain } from "../output.ts";
import { type InputFunction, inSourceOrder, title } from "../selection.ts";
import { printOutcome } from "./outcome.ts";

export async function report(call: Call<Request["command"]>): Promise<void> {
  const { command, format } = call;
  const [path = "-"] = call.files;
  const input = await openInput(path, call, { optimized: command !== "optimize" });
  const count = input.functions.length;
  if (count > 1 && (format === "svg" || format === "turbolizer")) {
    complain(`borescope: warning: printing ${count} documents; choose one with --function`);
  }
  for (const each of inSourceOrder(input.functions)) {
    const { name, index, line } = each;
    await printOutcome({
      identity: { name, index, line },
      format,
      produce: () => {
        const result = input.listing.print(index, call, format);
        return format === "text" ? headed(command, each, result) : result;
      },
      explain: (thrown) => input.explain(each, thrown),
    });
  }
}

function headed(command: Request["command"], each: InputFunction, result: string): string {
  // The optimizer's output is a listing, with a header of its own.
  if (command === "optimize") return `${result.trimEnd()}\n\n`;
  if (command === "list") return `${title(each).padEnd(36)} ${`:${each.line}`.padEnd(8)} ${result}`;
  return `${title(each)}, line ${each.line}\n${result.trimEnd()}\n\n`;
}
