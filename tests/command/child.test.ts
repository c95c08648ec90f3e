// What the command does around a real Node.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, existsSync, mkdirSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { borescope, COMMAND, file, folder, SUM } from "./support.ts";

const sum = file("sum.js", SUM);
const list = ["list", sum, "--node", process.execPath];

test("Node's variables do not change the bytecode", () => {
  const expected = borescope(list).stdout;
  assert.match(expected, /sum/);
  assert.equal(borescope(list, "", { NODE_V8_COVERAGE: join(folder, "cover") }).stdout, expected);
});

test("a missing temporary folder is an error with no stack trace", () => {
  const { status, stderr } = borescope(list, "", { TMPDIR: join(folder, "nowhere") });
  assert.equal(status, 1);
  assert.match(stderr, /^borescope: cannot write in the temporary folder .*nowhere: [^\n]*\n$/);
});

/** Stands in for a Node that is slow to compile. It notes its process id. */
function slowNode(name: string) {
  const noted = join(folder, `${name}.pid`);
  const script = `#!/bin/sh
[ "$1" = -p ] && echo {} && exit
echo $$ > ${noted}.$$ && mv ${noted}.$$ ${noted}
exec sleep 120`;
  const path = join(folder, file(`${name}.sh`, script));
  chmodSync(path, 0o755);
  const started = async () => {
    while (!existsSync(noted)) await setTimeout(20);
    return Number(readFileSync(noted, "utf8"));
  };
  return { path, started };
}

async function ended(pid: number): Promise<void> {
  for (let tries = 0; tries < 500; tries++) {
    const state = spawn("ps", ["-o", "stat=", "-p", String(pid)]).stdout.toArray();
    if (/^\s*(Z|$)/.test((await state).join(""))) return;
    await setTimeout(20);
  }
  assert.fail("the child is still running");
}

for (const signal of ["SIGINT", "SIGTERM"] as const) {
  test(`${signal} leaves no file and no child`, async () => {
    const [node, TMPDIR] = [slowNode(signal), join(folder, signal)];
    mkdirSync(TMPDIR);
    const env = { ...process.env, TMPDIR };
    const args = [COMMAND, "list", sum, "--node", node.path];
    const command = spawn(process.execPath, args, { cwd: folder, env });
    const child = await node.started();
    command.kill(signal);
    await once(command, "close");
    assert.deepEqual(readdirSync(TMPDIR), []);
    await ended(child);
  });
}

test("a server that is stopped stops its child", async () => {
  const node = slowNode("server");
  const args = [COMMAND, "--port", "0", "--no-open", "--node", node.path];
  const server = spawn(process.execPath, args, { cwd: folder });
  const url = new URL("api/compile", String((await once(server.stdout, "data"))[0]));
  const answer = fetch(url, { method: "POST", body: JSON.stringify({ source: SUM }) });
  const child = await node.started();
  server.kill();
  await assert.rejects(answer);
  await ended(child);
});
