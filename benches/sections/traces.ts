/** Opening a large turbo trace, and moving between its phases. The traces are real, and made here. */

import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { turboTrace } from "../../scripts/examples/turbo-trace.ts";
import { visit, withPage } from "../browser.ts";
import type { Subjects } from "../subjects.ts";
import { figure, judged, median, ms, printTable } from "../table.ts";
import { bestOf } from "../turns.ts";

const LARGE_BYTES = 100e6;
const OPEN_TARGET_MS = 3000;
const NODES = 2000;
const PHASE_TARGET_MS = 100;
const TURNS = 3;

export async function traces({ node }: Subjects): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), "borescope-"));
  const saved = (name: string, trace: string) => {
    writeFileSync(join(folder, name), trace);
    return join(folder, name);
  };
  // A trace grows in step with its function, so a small one tells how large to make the others.
  const sample = traceOf(node, 50);
  const sizes = sample.split('{"name":"').map((phase) => phase.match(/"live": true|"block_id"/g));
  const nodesEach = median(sizes.flatMap((found) => found?.length ?? [])) / 50;
  const large = traceOf(node, Math.ceil((1.1 * LARGE_BYTES * 50) / sample.length));
  const files = {
    large: saved("large.json", large),
    medium: saved("medium.json", traceOf(node, Math.round(NODES / nodesEach))),
  };

  try {
    const best = await withPage((page) =>
      bestOf(TURNS, async () => {
        const opening = await open(page, files.large);
        await open(page, files.medium);
        const near = (await visitPhases(page)).filter(
          ({ nodes }) => Math.abs(nodes / NODES - 1) < 0.25,
        );
        const times = near.map(({ time }) => time);
        return { opening, usual: median(times), slowest: Math.max(...times), phases: near.length };
      }),
    );
    const atMost = (target: number, time: number) => [
      ms(time),
      judged(`≤ ${ms(target)}`, time <= target),
    ];
    const of = `${best.phases} phases of ${figure(NODES)} nodes ± 25%`;
    printTable(
      "A turbo trace in Chromium",
      ["Action", "Size", "Drawn", "Target"],
      [
        [
          "Open, to the first phase",
          `${figure(large.length / 1e6)} MB`,
          ...atMost(OPEN_TARGET_MS, best.opening),
        ],
        ["The next phase, median", of, ...atMost(PHASE_TARGET_MS, best.usual)],
        ["The next phase, slowest", of, ...atMost(PHASE_TARGET_MS, best.slowest)],
      ],
    );
  } finally {
    rmSync(folder, { recursive: true });
  }
}

function traceOf(node: string, statements: number): string {
  const statement = (at: number) => `if (o.a[i & 3] > ${at % 7}) s = s + o.k; else s ^= i; i++;`;
  const script = `function large(o) {
    let s = 0, i = 0;
    ${Array.from({ length: statements }, (_, at) => statement(at)).join("\n")}
    return s;
  }
  const warm = () => [0, 9].map((n) => large({ a: [n, n, n, n], k: 1 }));
  %PrepareFunctionForOptimization(large); warm(); warm();
  %OptimizeFunctionOnNextCall(large); warm();`;
  return turboTrace(node, script, "large", ["--max-optimized-bytecode-size=100000000"]);
}

/** In a fresh page, so it includes loading the whole engine. */
async function open(page: Page, path: string): Promise<number> {
  await visit(page, "./");
  await page.getByRole("button", { name: "Open", exact: true }).click();
  const chooser = page.waitForEvent("filechooser");
  await page.getByRole("button", { name: "Choose a file" }).click();
  const [chosen, start] = [await chooser, performance.now()];
  await chosen.setFiles(path);
  await page
    .locator('.graph-tab:has([data-phase="0"]) .graph-node')
    .first()
    .waitFor({ timeout: 300_000 });
  return performance.now() - start;
}

/** Each for the first time, from the slider's event to the frame after it is drawn. */
function visitPhases(page: Page): Promise<{ nodes: number; time: number }[]> {
  return page.getByRole("slider", { name: "Step" }).evaluate(async (slider: HTMLInputElement) => {
    const visits = [];
    for (let phase = 1; phase < Number(slider.max); phase++) {
      // Long enough for the link to be brought up to date.
      await new Promise((resolve) => setTimeout(resolve, 1000));
      const start = performance.now();
      slider.value = String(phase + 1);
      slider.dispatchEvent(new Event("input", { bubbles: true }));
      let size: Element | null = null;
      while (!size) {
        await new Promise(requestAnimationFrame);
        size = document.querySelector(`[data-phase="${phase}"]`);
      }
      await new Promise((resolve) => setTimeout(resolve));
      visits.push({
        nodes: Number.parseInt(size.textContent, 10),
        time: performance.now() - start,
      });
    }
    return visits;
  });
}
