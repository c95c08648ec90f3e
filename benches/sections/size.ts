import { withPage } from "../browser.ts";
import { FIRST_LOAD_LIMIT, firstLoad } from "../first-load.ts";
import { figure, judged, printTable } from "../table.ts";

export async function size(): Promise<void> {
  const files = [...(await withPage((page) => firstLoad(page, "./")))];
  const total = files.reduce((sum, [, bytes]) => sum + bytes, 0);
  const kilobytes = (bytes: number) => `${figure(bytes / 1000)} KB`;
  const rows = files.sort(([, a], [, b]) => b - a).map(([file, bytes]) => [file, kilobytes(bytes)]);
  rows.push(["All", judged(kilobytes(total), total <= FIRST_LOAD_LIMIT)]);
  printTable(`First load (≤ ${kilobytes(FIRST_LOAD_LIMIT)})`, ["File", "Gzipped"], rows);
}
