import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { folder, SUM } from "../command/support.ts";

function runIn(cwd: string, program: string, args: string[], env = process.env): string {
  return execFileSync(program, args, { cwd, env, encoding: "utf8", stdio: "pipe" });
}

function install(name: string, specifier: string, env = process.env): string {
  const project = join(folder, name);
  mkdirSync(project);
  writeFileSync(join(project, "package.json"), '{ "type": "module" }');
  writeFileSync(join(project, "sum.js"), SUM);
  runIn(project, "npm", ["install", "--no-audit", "--no-fund", specifier], env);
  return project;
}

/** With an empty PATH, so that nothing can lean on Rust. */
async function checkCommand(cwd: string): Promise<void> {
  const [command, env] = ["node_modules/.bin/borescope", { PATH: "" }];
  const graph = runIn(
    cwd,
    process.execPath,
    [command, "graph", "sum.js", "--function", "sum"],
    env,
  );
  assert.match(graph, /JSLessThan/);

  const server = spawn(process.execPath, [command, "--port", "0", "--no-open"], { cwd, env });
  try {
    const url = String((await once(server.stdout, "data"))[0]);
    const script = /src="([^"]+\.js)"/.exec(await (await fetch(url)).text())?.[1] ?? "missing";
    assert.equal((await fetch(new URL(script, url))).status, 200);
  } finally {
    server.kill();
  }
}

test("the tarball installs and runs outside the checkout", async (t) => {
  const [{ filename }] = JSON.parse(
    runIn(".", "npm", ["pack", "--json", "--pack-destination", folder]),
  );
  const project = install("from-tarball", join(folder, filename));
  await checkCommand(project);

  await t.test("the manual's example runs, and has the types it uses", () => {
    const manual = readFileSync("docs/library.md", "utf8");
    const [, example = "", output] = /```js\n(.*?)```\n+```text\n(.*?)```/s.exec(manual) ?? [];
    writeFileSync(join(project, "example.js"), example);
    assert.equal(runIn(project, process.execPath, ["example.js"]), output);

    const mistake = '// @ts-expect-error\nlisting.run(0, { command: "graph" }).liveness;\n';
    writeFileSync(join(project, "example.ts"), example + mistake);
    const flags = ["--strict", "--noEmit", "--module", "nodenext", "--target", "esnext"];
    runIn(project, process.execPath, [
      resolve("node_modules/typescript/bin/tsc"),
      ...flags,
      "example.ts",
    ]);
  });
});

test("a git URL installs, building from source", async () => {
  // A repository of the files as they are now, committed or not.
  const repository = join(folder, "repository");
  const files = runIn(".", "git", ["ls-files", "-z", "--cached", "--others", "--exclude-standard"]);
  for (const file of files.split("\0").filter(existsSync)) {
    cpSync(file, join(repository, file), { preserveTimestamps: true });
  }
  const git = (...args: string[]) => runIn(repository, "git", args);
  git("init");
  git("add", ".");
  git("-c", "user.name=Test", "-c", "user.email=test@example.com", "commit", "-m", "Snapshot");

  // The engine is compiled afresh, but its dependencies are compiled already.
  const env = {
    ...process.env,
    CARGO_TARGET_DIR: resolve(process.env.CARGO_TARGET_DIR ?? "target"),
  };
  await checkCommand(install("from-git", `git+${pathToFileURL(repository)}`, env));
});
