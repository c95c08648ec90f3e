import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { visit, withPage } from "../browser.ts";
import { judged, ms, printTable } from "../table.ts";

const FIXTURES = "tests/fixtures/deopts";
const EVENTS = 100_000;
const TARGET_MS = 2000;

/** A real log's events over and over, as if from a thousand functions. */
function longLog(form: string): Buffer {
  const events = readFileSync(`${FIXTURES}/13.6/cart.${form}.txt`, "utf8").split(
    /^(?=\[bailout \()/m,
  );
  const varied = Array.from({ length: EVENTS }, (_, index) =>
    events[index % events.length]?.replace("sfi = 0x", `sfi = 0x${(index % 1000).toString(16)}`),
  );
  return Buffer.from(varied.join(""));
}

export async function deopts(): Promise<void> {
  const rows = [];
  for (const form of ["short", "verbose"]) {
    const path = `build/${form}-deopts.txt`;
    const log = longLog(form);
    writeFileSync(path, log);
    const time = await withPage(async (page) => {
      await visit(page, "./");
      await page.getByRole("button", { name: "Open", exact: true }).click();
      const start = performance.now();
      await page.locator("input[type=file]").setInputFiles([path, `${FIXTURES}/cart.js`]);
      await page.getByRole("table", { name: "Deoptimizations", exact: true }).waitFor();
      return performance.now() - start;
    });
    rmSync(path);
    rows.push([form, `${Math.round(log.length / 1e6)} MB`, judged(ms(time), time <= TARGET_MS)]);
  }
  const title = `A log of ${EVENTS.toLocaleString("en")} deoptimizations, listed (≤ ${ms(TARGET_MS)})`;
  printTable(title, ["Form", "Size", "Time"], rows);
}
