#!/usr/bin/env node
import { version } from "../package.json";
import { type Invocation, parseInvocation } from "./arguments.ts";
import { Failure } from "./failure.ts";
import { HELP } from "./help.ts";
import { complain, print } from "./output.ts";

/** Commands load on demand, so that each starts without the others' imports. */
async function perform(invocation: Invocation): Promise<void> {
  switch (invocation.command) {
    case "help":
      return print(HELP);
    case "version":
      return print(version);
    case "serve":
      return (await import("./commands/serve.ts")).serve(invocation);
    case "link":
      return (await import("./commands/link.ts")).link(invocation);
    case "diff":
      return (await import("./commands/diff.ts")).diff(invocation);
    default:
      return (await import("./commands/report.ts")).report(invocation);
  }
}

try {
  await perform(parseInvocation(process.argv.slice(2)));
} catch (thrown) {
  if (!(thrown instanceof Failure)) throw thrown;
  complain(thrown.text);
  process.exitCode = thrown.status;
}
