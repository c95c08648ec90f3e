import { writeFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { outputOf } from "../../scripts/examples/node.ts";
import { chooseFile, drop, dumpsKept } from "./support/files.ts";
import { dumpOf, printBytecode, SUM } from "./support/listings.ts";
import {
  editor,
  openAddress,
  openExample,
  openTab,
  panel,
  paste,
  script,
  search,
  sentence,
} from "./support/page.ts";
import { test } from "./support/static-host.ts";

test.beforeEach(({ page }) => openAddress(page, "./"));

test("a dump of 11,000 functions gets a picker, which survives a reload", async ({ page }) => {
  await chooseFile(page, "dump.txt", Buffer.from(dumpOf(11_000)));
  await expect(page.getByText("11,000 of 11,000 functions")).toBeVisible();
  expect(await page.getByRole("dialog").getByRole("option").count()).toBeLessThan(50);
  await expect(page.getByRole("option", { name: "#10999" })).toBeInViewport();
  await page.getByRole("listbox").evaluate((list) => list.scrollTo(0, list.scrollHeight / 2));
  await expect(page.getByRole("option", { name: "#5505" })).toBeInViewport();
  await page.keyboard.type("part777");
  await expect(page.getByText("11 of 11,000 functions")).toBeVisible();
  await search(page).press("ArrowDown");
  await search(page).press("ArrowUp");
  await search(page).press("Enter");
  await expect(editor(page)).toContainText("[777]");
  await expect(editor(page)).not.toContainText("[778]");

  await expect.poll(() => dumpsKept(page)).toBe(1);
  await page.reload();
  await page.getByRole("button", { name: "Function part777" }).click();
  await search(page).fill("part10999");
  await page.getByRole("dialog").getByRole("option").click();
  await expect(editor(page)).toContainText("[10999]");
});

test("in a dump of a whole run, the user's functions come first", async ({ page }) => {
  const file = test.info().outputPath("main.cjs");
  writeFileSync(file, "function mine(x) { return -x; }\nconsole.log(mine(1));");
  await drop(page, "all.txt", outputOf(process.execPath, ["--print-bytecode", file], ""));
  const rows = page.getByRole("dialog").getByRole("option");
  await expect(rows.and(page.locator("[aria-selected=true]"))).toContainText(/mine\s*yours/);
  await expect(rows.first()).toContainText("yours");
  await expect(rows.last()).not.toContainText("yours");
  await expect(editor(page)).toContainText("Negate");
});

test("a dump pasted into the editor goes to the picker", async ({ page }) => {
  await editor(page).click();
  await paste(page, dumpOf(3));
  await expect(page.getByRole("dialog").getByRole("option")).toHaveCount(3);
  await expect(script(page)).toBeHidden();
});

test("a UTF-16 file, as PowerShell writes it, opens", async ({ page }) => {
  const text = `\ufeff${printBytecode(SUM, "sumTwice").replaceAll("\n", "\r\n")}`;
  await chooseFile(page, "out.txt", Buffer.from(text, "utf16le"));
  await expect(page.getByRole("banner")).toContainText("sumTwice");
  await expect(panel(page, "Problems")).toBeHidden();
});

test("a dropped fragment opens, and the reader's assumption is shown", async ({ page }) => {
  await drop(page, "part.txt", "Ldar a0\nMulSmi [3], [0]\n");
  await expect(editor(page)).toContainText("MulSmi [3]");
  await expect(panel(page, "Problems")).toContainText("Return");
});

test("a golden file's snippets come with their JavaScript", async ({ page }) => {
  const snippet = (value: number) => `---
snippet: "
  return ${value};
"
frame size: 0
parameter count: 1
bytecode array length: 3
bytecodes: [
  /*   34 S> */ B(LdaSmi), I8(${value}),
  /*   44 S> */ B(Return),
]
constant pool: [
]
handlers: [
]
`;
  await drop(page, "Returns.golden", `---\nwrap: yes\n\n${snippet(41)}\n${snippet(42)}`);
  await page.getByRole("dialog").getByRole("option").last().click();
  await expect(script(page)).toContainText("return 42;");
});

test("bytecode follows the JavaScript", async ({ page }) => {
  await script(page).fill("function half(x) { return x / ; }");
  await expect(page.getByRole("alert")).toContainText("Line 1, column 31");
  await expect(editor(page)).toContainText("GetKeyedProperty");
  await script(page).fill("function half(x) { return x / 2; }");
  await expect(editor(page)).toContainText("DivSmi");
});

test("a static copy under a sub-path asks for nothing outside it", async ({
  page,
  context,
  staticSite,
}) => {
  const requests: string[] = [];
  context.on("request", (request) => requests.push(request.url()));
  await openAddress(page, staticSite);
  const engines = () => requests.filter((url) => url.includes(".wasm"));
  await openTab(page, "Optimizer");
  await expect(panel(page, "Input and output")).toBeVisible();
  await openTab(page, "Liveness");
  await expect(panel(page, "Live ranges")).toBeVisible();
  expect(engines()).toHaveLength(1);
  await openTab(page, "Loops");
  await expect(sentence(page)).toContainText("trip count");
  expect(engines()).toHaveLength(1);
  expect(requests.filter((url) => !url.startsWith(staticSite) || url.includes("/api/"))).toEqual(
    [],
  );
});

test("the content security policy refuses another origin", async ({ page, staticSite }) => {
  await openExample(page, "diamond");
  const refused = page.evaluate(
    (url) =>
      new Promise((resolve) => {
        addEventListener("securitypolicyviolation", (event) => resolve(event.effectiveDirective));
        fetch(url, { mode: "no-cors" }).then(
          () => resolve("fetched"),
          () => {},
        );
      }),
    staticSite,
  );
  expect(await refused).toBe("connect-src");
});
