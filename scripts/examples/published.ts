/**
 * A short link names a capture, such as `diamond.1`, so a capture never changes: new bytecode gets
 * the next number. The ledger records what each one means, and a test holds the files to it.
 */

import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { BLANK_SCENE, type Scene } from "../../link/scene.ts";
import { changesFrom, parseChanges } from "../../link/schema.ts";

export const CAPTURES = "www/examples/captures";
export const MENUS = "www/examples/topics";
export const LEDGERS = "tests/fixtures/links/examples";

export const readJson = (path: string) => JSON.parse(readFileSync(path, "utf8"));
const readAll = (folder: string) =>
  readdirSync(folder).map((file) => readJson(`${folder}/${file}`));

/** A field that a later format added counts only where it is set, so that old digests stand. */
const FIRST_FIELDS = new Set(Object.keys(readJson("tests/fixtures/links/v1-blank.json")));

export function readLedger(): Record<string, string> {
  return Object.assign({}, ...readAll(LEDGERS));
}

/** The newest capture of each example. */
/** In the order of the course. */
export function readMenu(): { id: string; title: string }[] {
  return readAll(MENUS)
    .sort((a, b) => a.order - b.order)
    .flatMap(({ examples }) => examples);
}

export function newestOf(name: string): string {
  const found = readMenu().find(({ id }) => id.startsWith(`${name}.`));
  if (!found) throw new Error(`there is no example ${name}`);
  return found.id;
}

export function readCapture(id: string): Scene {
  const changes = parseChanges(readJson(`${CAPTURES}/${id}.json`));
  return { ...BLANK_SCENE, ...changes };
}

/** Covers all that a link inherits, but the notes, which may be corrected. */
export function digestOf({ notes: _notes, place: _place, tab: _tab, ...all }: Scene): string {
  const changed = changesFrom(BLANK_SCENE, { ...BLANK_SCENE, ...all });
  const scene = Object.fromEntries(
    Object.entries(all).filter(([field]) => FIRST_FIELDS.has(field) || field in changed),
  );
  const sorted = (_key: string, value: unknown) =>
    value && typeof value === "object" && !Array.isArray(value)
      ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
      : value;
  return createHash("sha256").update(JSON.stringify(scene, sorted)).digest("hex").slice(0, 32);
}

/** The id that already has this meaning, else the lesson's next unused one. */
export function idFor(name: string, digest: string, ledger: Record<string, string>): string {
  let revision = 1;
  while ((ledger[`${name}.${revision}`] ?? digest) !== digest) revision += 1;
  return `${name}.${revision}`;
}
