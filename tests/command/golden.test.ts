// Each input in tests/golden opens with the commands to run on it, and FILE.out holds what they
// print. These show how the command reads; the other tests and V8 judge whether it is right.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { COMMAND } from "./support.ts";

const GOLDEN = "tests/golden";

function transcript(command: string): string {
  const args = (command.match(/'[^']*'|\S+/g) ?? []).map((word) => word.replaceAll("'", ""));
  const options = { cwd: GOLDEN, encoding: "utf8" } as const;
  const { stdout, stderr, status } = spawnSync(process.execPath, [COMMAND, ...args], options);
  return `$ borescope ${command}\n${stdout}${stderr}${status === 0 ? "" : `[status ${status}]\n`}`;
}

for (const name of readdirSync(GOLDEN).filter((name) => !name.endsWith(".out"))) {
  const input = readFileSync(join(GOLDEN, name), "utf8");
  const commands = Array.from(input.matchAll(/^\/\/ \$ borescope (.*)$/gm), (match) => match[1]);
  test(name, () => {
    assert.notEqual(commands.length, 0, "it names no command");
    const [printed, expected] = [commands.map(transcript).join("\n"), join(GOLDEN, `${name}.out`)];
    if (process.env.UPDATE_EXPECT) writeFileSync(expected, printed);
    assert.equal(printed, readFileSync(expected, "utf8"), "`npm run golden` accepts a change");
  });
}
