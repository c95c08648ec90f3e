import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { type IncomingMessage, type RequestOptions, request } from "node:http";
import { text } from "node:stream/consumers";
import { after, test } from "node:test";
import { borescope, COMMAND, file, folder, SUM } from "./support.ts";

const args = [COMMAND, file("sum.mjs", SUM), "--port", "0", "--no-open"];
const server = spawn(process.execPath, args, { cwd: folder, stdio: ["ignore", "pipe", "inherit"] });
after(() => server.kill());
const url = new URL(String((await once(server.stdout, "data"))[0]));

/** `fetch` would tidy the path, and does not let a caller set Host. */
async function ask(path: string, options: RequestOptions = {}, body = "") {
  const sent = request({ host: url.hostname, port: url.port, path, agent: false, ...options });
  const [response] = (await once(sent.end(body), "response")) as [IncomingMessage];
  return { status: response.statusCode, body: await text(response) };
}

async function compile(source: unknown, headers = {}) {
  const { status, body } = await ask(
    "/api/compile",
    { method: "POST", headers },
    JSON.stringify({ source, kind: "script" }),
  );
  return { status, ...JSON.parse(body) };
}

test("it listens on loopback, and marks the page as local", async () => {
  assert.equal(url.hostname, "127.0.0.1");
  assert.match((await ask("/")).body, /<meta name="borescope-local">/);
});

test("it gives the Node's versions, and the file as it is now", async () => {
  const { node, v8 } = process.versions;
  assert.deepEqual(JSON.parse((await ask("/api/status")).body), { node, v8 });
  file("sum.mjs", "// edited");
  const expected = { name: "sum.mjs", text: "// edited", type: "javascript", kind: "module" };
  assert.deepEqual(JSON.parse((await ask("/api/file")).body), expected);
});

test("it compiles with and without V8's register optimizer", async () => {
  const answer = await compile(`\n${SUM}if (false) (function dead() {})`, { origin: url.origin });
  assert.deepEqual(answer.functions, [
    { index: 0, name: "", line: 1 },
    { index: 1, name: "sum", line: 2 },
  ]);
  assert.deepEqual(answer.skipped, [{ name: "dead", line: 7 }]);
  const loads = (dump: string) => dump.match(/ Ldar /g)?.length ?? 0;
  assert.ok(loads(answer.unoptimized) > loads(answer.optimized));
});

test("a syntax error has its place", async () => {
  assert.deepEqual((await compile("1;\n  )")).error, {
    message: "SyntaxError: Unexpected token ')'",
    line: 2,
    column: 3,
  });
});

test("another host's name and another origin are refused", async () => {
  assert.equal((await ask("/", { headers: { host: `rebound.example:${url.port}` } })).status, 403);
  assert.equal(
    (await ask("/api/file", { headers: { "sec-fetch-site": "cross-site" } })).status,
    403,
  );
  for (const origin of ["https://other.example", "http://127.0.0.1:1", "null"]) {
    assert.equal((await compile(SUM, { origin })).status, 403);
  }
});

test("a body that is malformed or too large is refused", async () => {
  assert.equal((await compile(42)).status, 400);
  assert.equal((await ask("/api/compile", { method: "POST" }, "{")).status, 400);
  const headers = { "content-length": 2 ** 30 };
  assert.equal((await ask("/api/compile", { method: "POST", headers })).status, 413);
});

test("only a few bodies are held at once", async () => {
  const headers = { "content-length": 1000 };
  const options = { host: url.hostname, port: url.port, path: "/api/compile", method: "POST" };
  const unfinished = Array.from({ length: 5 }, () =>
    request({ ...options, headers, agent: false }),
  );
  for (const each of unfinished) each.on("error", () => undefined).write("{");
  const [refusal] = await Promise.any(unfinished.map((each) => once(each, "response")));
  assert.equal(refusal.statusCode, 429);
  for (const each of unfinished) each.destroy();
  // The server notices each closed connection in its own time.
  let answer = await compile(SUM);
  while (answer.status === 429) answer = await compile(SUM);
  assert.equal(answer.status, 200);
});

test("no file outside the site is served", async () => {
  for (const path of [
    "/../node/borescope.js",
    "/%2e%2e/node/borescope.js",
    "/..%2f..%2fpackage.json",
    "/%00",
    "/%",
    "//",
  ]) {
    assert.equal((await ask(path)).status, 404, path);
  }
  const icon = /href="\.([^"]+\.svg)"/.exec((await ask("/")).body)?.[1];
  assert.equal((await ask(icon ?? "/missing")).status, 200);
});

test("a port that is taken is an error", () => {
  const { status, stderr } = borescope(["--port", url.port, "--no-open"]);
  assert.equal(status, 1);
  assert.match(stderr, /cannot listen on port \d+: address already in use/);
});
