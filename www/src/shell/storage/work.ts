/**
 * Drafts that outlive the tab. The user's own stay until they delete them. One that was only viewed
 * is here because the tab's storage could not take it, and makes way for newer ones of its kind.
 */

import * as v from "valibot";
import { recall, remember } from "../../ui/preferences.ts";
import { reading, settled, write } from "./database.ts";
import { type Copy, handOverCopies, leaveCopy } from "./parting.ts";

export type Work = Copy["work"];

const VIEWED_KEPT = 4;

export async function keepWork(work: Work, draft: string): Promise<void> {
  // A page is hidden before it closes.
  const dropCopy = work.own && document.hidden ? leaveCopy({ work, draft }) : undefined;
  await store({ work, draft });
  dropCopy?.();
  if (work.own) return;
  const viewed = (await storedWork()).filter(({ own }) => !own);
  for (const { entry } of viewed.slice(VIEWED_KEPT)) await forgetWork(entry);
}

/** Newest first. */
export async function ownWork(): Promise<Work[]> {
  await storeCopies();
  const stored = await storedWork().catch(() => []);
  const older = firstVersionWork().filter(
    (old) => !stored.some(({ entry }) => entry === old.entry),
  );
  return [
    ...stored.filter(({ own, excerpt }) => own && excerpt?.trim() !== ""),
    ...older.map((old) => ({ ...old, own: true })),
  ];
}

export async function recallWork(entry: string): Promise<string | undefined> {
  await storeCopies();
  const stored = await reading("drafts")
    .then((drafts) => settled<string | undefined>(drafts.get(entry)))
    .catch(() => undefined);
  return stored ?? firstVersionWork().find((old) => old.entry === entry)?.draft;
}

export async function forgetWork(entry: string): Promise<void> {
  const older = firstVersionWork();
  const others = older.filter((old) => old.entry !== entry);
  if (others.length < older.length) remember("recent", JSON.stringify(others));
  await write((open) => {
    open("work").delete(entry);
    open("drafts").delete(entry);
  });
}

function store({ work, draft }: Copy): Promise<void> {
  return write((open) => {
    open("work").put(work, work.entry);
    open("drafts").put(draft, work.entry);
  });
}

/** Those that the database refuses wait for the next time. */
function storeCopies(): Promise<void> {
  return handOverCopies(async (copy) => {
    const stored = await settled<Work | undefined>((await reading("work")).get(copy.work.entry));
    if (!stored || stored.time <= copy.work.time) await store(copy);
  }).catch(() => {});
}

async function storedWork(): Promise<Work[]> {
  const all = await settled<Work[]>((await reading("work")).getAll());
  return all.sort((a, b) => b.time - a.time);
}

const firstVersionList = v.array(
  v.object({ entry: v.string(), title: v.string(), time: v.number(), draft: v.string() }),
);

function firstVersionWork() {
  try {
    return v.parse(firstVersionList, JSON.parse(recall("recent") ?? "[]"));
  } catch {
    return [];
  }
}
