/** Opens a `turbo-*.json` as a document of its own. */

import type { TraceSummary, TurboTrace } from "#engine";
import { outermostOf, sceneOfTrace } from "../../../link/trace-source.ts";
import {
  messageOf,
  type RemoteObject,
  type StageName,
  type Thread,
  wholeEngineThread,
} from "../engine/index.ts";
import type { Desk, Doc } from "../model/index.ts";
import { builderPhaseOf, TAB } from "./state.ts";

export interface Reader {
  thread: Thread;
  remote: RemoteObject<TurboTrace>;
  summary: TraceSummary;
}

const FINDING: StageName = { stageName: "Finding the phases" };

/** A file is read before its document exists, which then takes the reader over. */
const waiting = new WeakMap<Blob, Reader>();

export async function read(file: Blob): Promise<Reader> {
  const ready = waiting.get(file);
  waiting.delete(file);
  if (ready) return ready;
  const thread = wholeEngineThread("Reading the trace");
  const remote = thread.object<TurboTrace>("TurboTrace", [file, FINDING]);
  try {
    return { thread, remote, summary: await remote.call("summary", []) };
  } catch (thrown) {
    thread.close();
    throw thrown;
  }
}

export async function openTrace(file: File, desk: Desk): Promise<void> {
  const wanted = desk.begin();
  const reader = await read(file).catch((thrown) => {
    throw new Error(`${file.name || "This text"} cannot be opened. ${messageOf(thrown)}`);
  });
  const subject = await reader.remote.call("subject", []).catch(() => undefined);
  const beside = subject ? undefined : await sceneBeside(reader, desk.current.peek());
  const scene = beside ?? sceneOfTrace(await reader.remote.call("program", []), subject);
  if (!wanted()) return reader.thread.close();

  const first = reader.summary.phases.findIndex(({ isOmitted }) => !isOmitted);
  waiting.set(file, reader);
  desk.open(
    { ...scene, title: file.name, tab: TAB, steps: { [TAB]: Math.max(first, 0) } },
    { turbo: file },
  );
}

/** A trace with no bytecode borrows the listing on screen, if that is of its function. */
async function sceneBeside({ remote, summary }: Reader, doc: Doc | undefined) {
  if (doc?.input.peek() !== "listing" || !builderPhaseOf(summary)) return undefined;
  // Only the name tells, and to have none tells nothing.
  if (!summary.name && outermostOf(summary.sources)?.text) return undefined;
  const { listing, source, sourceStart, options, names } = doc.scene.peek();
  const isOwn = await remote.call("isOf", [listing]).catch(() => false);
  return isOwn
    ? { input: "listing" as const, listing, source, sourceStart, options, names }
    : undefined;
}
