import type { Command } from "commander";
import { openInput } from "../input/open.ts";
import { type Settings, settingsOf } from "../program.ts";
import { inSourceOrder } from "../selection.ts";
import { giveUpOnFile, printOutcome } from "./outcome.ts";

type Call = Settings & { optimize: boolean };

export function defineCompile(program: Command): void {
  program
    .command("compile <FILE...>")
    .description("each function's bytecode, as node --print-bytecode prints it")
    .option("--no-optimize", "with V8's register optimizer off")
    .action(async (files: string[], _, command) => {
      const call: Call = settingsOf(command);
      for (const file of files) {
        await compile(file, call).catch((why) => giveUpOnFile(file, call.format, why));
      }
    });
}

async function compile(file: string, call: Call): Promise<void> {
  const { format, optimize } = call;
  const input = await openInput(file, call, { optimized: optimize, expectsSource: true });
  const reads = optimize || input.javaScript?.v8 === undefined ? "listing" : "unoptimized";
  for (const each of inSourceOrder(input.functions)) {
    const { name, index, line } = each;
    await printOutcome({
      identity: { file, name, index, line },
      format,
      produce: () => {
        const result = input.all.print(index, { command: "compile", reads }, format);
        return format === "text" ? `${result.trimEnd()}\n\n` : result;
      },
      explain: (thrown) => input.explain(each, thrown),
    });
  }
  input.all.free();
}
