// A link comes from a stranger. All of this is on a plain file host, which sends no policy.

import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { openTab, panel, script, sentence, slider } from "./support/page.ts";
import { button, linkToRun, outcome, typeCall } from "./support/run.ts";
import { test } from "./support/static-host.ts";

const SLOW = { timeout: 50_000 };

async function open(page, site, source, call = "", changes = {}) {
  await page.goto("about:blank");
  const response = await page.goto(site + (await linkToRun(source, call, changes)).slice(2));
  expect(response.headers()["content-security-policy"]).toBeUndefined();
}

async function printed(page) {
  await expect(sentence(page)).not.toBeEmpty(SLOW);
  await button(page, "Last step").click();
  await expect(panel(page, "Output")).not.toContainText("comes at step");
  return panel(page, "Output").getByRole("listitem").allTextContents();
}

/** The sandboxes that the page has started, which are its only workers made from blobs. */
function sandboxesOf(page) {
  const started = [];
  page.on("worker", (worker) => worker.url().startsWith("blob:") && started.push(worker));
  return started;
}

test("every way out is closed", async ({ page, staticSite }) => {
  await open(page, staticSite, readFileSync("tests/fixtures/run/escapes.js", "utf8"));
  const lines = await printed(page);
  expect(lines.filter((line) => !line.endsWith(" closed"))).toEqual([]);
  expect(lines.at(-1)).toBe("a replaced built-in closed");
});

test("there is no network, storage, DOM, file or process, also by way of a constructor", async ({
  page,
  staticSite,
}) => {
  const probe = JSON.stringify(`${staticSite}probe`);
  const attempts = [
    `fetch(${probe})`,
    "new XMLHttpRequest()",
    `importScripts(${probe})`,
    "indexedDB.open('probe')",
    "caches.open('probe')",
    "localStorage.setItem('probe', 1)",
    "document.title = 'probe'",
    "postMessage('ended')",
    "navigator.storage.getDirectory()",
    "new FileReaderSync()",
    "process.version",
  ];
  const source = attempts.map(
    (code) => `
    try { ${code}; } catch (error) { print(error.name); }
    try { print.constructor.constructor(${JSON.stringify(code)})(); } catch (error) { print(error.name); }`,
  );
  const requests = [];
  page.context().on("request", (request) => requests.push(request.url()));
  await open(
    page,
    staticSite,
    `${source.join("")}\nimport(${probe}).catch((error) => print(error.message));`,
  );
  const lines = await printed(page);
  expect(lines.pop()).toMatch(/cannot import/);
  expect(lines).toEqual(attempts.flatMap(() => ["ReferenceError", "EvalError"]));
  await expect(outcome(page)).toContainText("made from a string");
  expect(requests.filter((url) => url.endsWith("/probe"))).toEqual([]);
});

test("the globals are ECMAScript's, console.log and print", async ({ page, staticSite }) => {
  await open(page, staticSite, "print(Reflect.ownKeys(globalThis)); print(Object.keys(console));");
  const [globals, methods] = await printed(page);
  const { runInNewContext } = await import("node:vm");
  // Those that the browser may have before the running Node does.
  const recent = [
    "Iterator",
    "Float16Array",
    "Temporal",
    "DisposableStack",
    "AsyncDisposableStack",
    "SuppressedError",
  ];
  const standard = new Set([...runInNewContext("Reflect.ownKeys(globalThis)"), ...recent]);
  expect(globals.split(",").filter((name) => !standard.has(name))).toEqual(["print"]);
  expect(methods).toBe("log");
});

test("each run has a worker of its own, under the page's policy", async ({ page, staticSite }) => {
  const sandboxes = sandboxesOf(page);
  await open(page, staticSite, "", "Array.prototype.marked = 1");
  await expect(outcome(page)).toHaveText("The call gives 1");
  await typeCall(page, "[].marked");
  await expect(outcome(page)).toHaveText("The call gives undefined");
  expect(sandboxes).toHaveLength(2);
  await expect.poll(() => page.workers().filter((it) => sandboxes.includes(it))).toEqual([]);
  const compiles = await page.evaluate(() => {
    const code = "try { Function(''); postMessage(true); } catch { postMessage(false); }";
    const worker = new Worker(URL.createObjectURL(new Blob([code], { type: "text/javascript" })));
    return new Promise((resolve) =>
      worker.addEventListener("message", ({ data }) => resolve(data)),
    );
  });
  expect(compiles).toBe(false);
});

test("compiling and the other passes run nothing", async ({ page, staticSite }) => {
  const sandboxes = sandboxesOf(page);
  await open(page, staticSite, "function f(n) { while (n--); }", "f(1)", { tab: "graph" });
  for (const { id } of await page
    .getByRole("tab")
    .evaluateAll((all) => all.map(({ id }) => ({ id })))) {
    if (id !== "tab-run") await page.locator(`#${id}`).click();
    await expect(sentence(page)).not.toBeEmpty();
  }
  expect(sandboxes).toHaveLength(0);
  await openTab(page, "Run");
  await expect(outcome(page)).toContainText("The call gives");
  await openTab(page, "Graph");
  await script(page).fill("function f(n) { return -n; }");
  await expect(page.locator(".graph-node").filter({ hasText: "JSNegate" })).toBeVisible();
  await expect(panel(page, "The run")).toHaveCount(0);
  expect(sandboxes).toHaveLength(1);
});

const stubborn = (work: string) =>
  `print("before"); for (;;) try { ${work} } catch { print("caught"); } finally { print("finally"); }`;
const HANG = "/(a+)+b/.test('a'.repeat(99));";

// Which of the first three limits a loop meets first depends on the machine, but for these two.
for (const [limit, work, message] of [
  ["its steps", "for (;;);", /limit of (2,000,000 bytecodes|5 seconds)/],
  ["its time", "for (;;) 'ab'.repeat(1e6).indexOf('c');", /limit of 5 seconds/],
  [
    "its recording",
    "for (const line = 'x'.repeat(60000);;) Object.keys({ ...Array(100).fill(line) });",
    /limit of (100 MB|5 seconds)/,
  ],
  ["a built-in that hangs", HANG, /inside a built-in/],
] as const) {
  test(`the limit on ${limit} cannot be caught, and keeps the steps so far`, async ({
    page,
    staticSite,
  }) => {
    await open(page, staticSite, stubborn(work));
    await expect(outcome(page)).toContainText(message, SLOW);
    expect(await printed(page)).toEqual(["before"]);
    expect(Number(await slider(page).getAttribute("max"))).toBeGreaterThan(10);
  });
}

test("runaway recursion is a RangeError", async ({ page, staticSite }) => {
  await open(page, staticSite, "function f() { f(); }\nfunction g() { [0].map(g); }", "f()");
  await expect(outcome(page)).toContainText("RangeError: Maximum call stack size exceeded", SLOW);
  await typeCall(page, "try { g(); } catch (error) { error instanceof RangeError }");
  await expect(outcome(page)).toHaveText("The call gives true", SLOW);
});

for (const [doing, work] of [
  ["inside a built-in", HANG],
  ["that floods its output", "for (;;) print('ab'.repeat(2e4).indexOf('c'));"],
]) {
  test(`Stop ends a run ${doing}, and the next one is unharmed`, async ({ page, staticSite }) => {
    const sandboxes = sandboxesOf(page);
    await open(page, staticSite, `function f() { ${stubborn(work)} }`, "f()");
    await expect.poll(() => sandboxes.length).toBe(1);
    await expect(page.locator(".progress")).toContainText(/Running… [2-9] s/);
    await button(page, "Stop").click();
    await expect(outcome(page)).toContainText("The run was stopped. All is kept up to step", SLOW);
    await typeCall(page, "1 + 1");
    await expect(outcome(page)).toHaveText("The call gives 2");
  });
}
