/** Gives the page a file, and sees what it keeps of one. */

import type { Page } from "@playwright/test";
import { editor } from "./page.ts";

export async function chooseFile(page: Page, name: string, buffer: Buffer): Promise<void> {
  await page.getByRole("button", { name: "Open", exact: true }).click();
  const chooser = page.waitForEvent("filechooser");
  await page.getByRole("button", { name: "Choose a file" }).click();
  await (await chooser).setFiles({ name, mimeType: "text/plain", buffer });
}

export async function drop(page: Page, name: string, text: string): Promise<void> {
  const dataTransfer = await page.evaluateHandle(
    (file) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([file.text], file.name));
      return transfer;
    },
    { name, text },
  );
  await editor(page).dispatchEvent("drop", { dataTransfer });
}

/** Counts those whose writing is over. Call it only once the page has opened a dump. */
export function dumpsKept(page: Page): Promise<number> {
  return page.evaluate(
    () =>
      new Promise<number>((resolve) => {
        const opening = indexedDB.open("borescope");
        opening.onsuccess = () => {
          const count = opening.result.transaction("files").objectStore("files").count();
          count.onsuccess = () => resolve(count.result);
          opening.result.close();
        };
      }),
  );
}
