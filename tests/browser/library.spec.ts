import { expect, test } from "@playwright/test";
import manifest from "../../package.json" with { type: "json" };

test("the ES module compiles source in a browser, with no bundler", async ({ page, baseURL }) => {
  const folder = `${baseURL}package/`;
  await page.route(`${folder}**`, (route) => {
    const path = route.request().url().slice(folder.length);
    if (path === "") return route.fulfill({ contentType: "text/html", body: "<!doctype html>" });
    const isPublished = manifest.files.some((published) => path.startsWith(`${published}/`));
    return isPublished ? route.fulfill({ path }) : route.abort();
  });
  await page.goto(folder);

  const mnemonics = await page.evaluate(async (entry) => {
    const { Source } = await import(entry);
    const source = new Source("function add(a, b) { return a + b }");
    const { code } = source.run(source.functionOnLine(1), { command: "compile" });
    return code.map((row: { mnemonic: string }) => row.mnemonic);
  }, `${folder}dist/node/browser.js`);
  expect(mnemonics).toEqual(["Ldar", "Add", "Return"]);
});
