import type { Page } from "@playwright/test";
import { withPage } from "../browser.ts";
import { openForEditing } from "../editing.ts";
import type { Subjects } from "../subjects.ts";
import { figure, printTable } from "../table.ts";

const CHECKPOINTS = [100, 400, 700, 1000];

/** Typing pauses are cut short, so that a thousand edits take a minute or so. */
const NO_DEBOUNCE = `{
  const wait = setTimeout;
  globalThis.setTimeout = (work, delay, ...rest) => wait(work, delay < 100 ? 0 : delay, ...rest);
}`;

/** A worker keeps its wasm memory to itself, unless this runs first. */
const EXPOSE_MEMORY = `{
  const { instantiate } = WebAssembly;
  WebAssembly.instantiate = async (...args) => (globalThis.engine = await instantiate(...args));
}`;

export async function memory(subjects: Subjects): Promise<void> {
  const subject = await subjects.ofAbout(500);
  const rows = await withPage(async (page) => {
    await page.addInitScript(NO_DEBOUNCE);
    await page.context().route("**/*worker-*.js", async (route) => {
      const response = await route.fetch();
      await route.fulfill({ response, body: EXPOSE_MEMORY + (await response.text()) });
    });
    const edit = await openForEditing(page, subject);
    const rows = [];
    let edits = 0;
    for (const checkpoint of CHECKPOINTS) {
      for (; edits < checkpoint; edits++) await edit();
      rows.push([figure(edits), ...(await usage(page))]);
    }
    return rows;
  });
  const header = ["Edits", "Wasm memory", "Page's heap", "DOM nodes"];
  printTable(`Memory while editing ${figure(subject.nodes)} nodes`, header, rows);
}

async function usage(page: Page): Promise<string[]> {
  const devTools = await page.context().newCDPSession(page);
  await devTools.send("HeapProfiler.collectGarbage");
  const { usedSize } = await devTools.send("Runtime.getHeapUsage");
  const { nodes } = await devTools.send("Memory.getDOMCounters");
  await devTools.detach();
  const sizes = await Promise.all(
    page
      .workers()
      .map((worker) => worker.evaluate<number>("engine.exports.memory.buffer.byteLength")),
  );
  const megabytes = (bytes: number) => `${figure(bytes / 2 ** 20)} MB`;
  return [
    megabytes(sizes.reduce((sum, size) => sum + size, 0)),
    megabytes(usedSize),
    figure(nodes),
  ];
}
