/** Opens a `turbo-*.json` as a document of its own. */

import type { TraceSubject, TraceSummary, TurboTrace } from "#engine";
import { declarationOf } from "../../../link/trace-source.ts";
import { messageOf, type RemoteObject, type Thread, wholeEngineThread } from "../engine/index.ts";
import { BLANK_SCENE, type Desk, type Doc, type Scene } from "../model/index.ts";
import { builderPhaseOf, TAB } from "./state.ts";

export interface Reader {
  thread: Thread;
  remote: RemoteObject<TurboTrace>;
  summary: TraceSummary;
}

const NO_BYTECODE = "// This trace has no bytecode, so only the Phases tab has anything to show.\n";

/** A file is read before its document exists, which then takes the reader over. */
const waiting = new WeakMap<Blob, Reader>();

export async function read(file: Blob): Promise<Reader> {
  const ready = waiting.get(file);
  waiting.delete(file);
  if (ready) return ready;
  const thread = wholeEngineThread("Reading the trace");
  const remote = thread.object<TurboTrace>("TurboTrace", [file]);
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
  const code = subject?.listing ?? (await reader.remote.call("print", [0, "json"]).catch(() => ""));
  if (!wanted()) return reader.thread.close();

  const first = reader.summary.phases.findIndex(({ isOmitted }) => !isOmitted);
  const scene = beside ?? sceneOf(reader.summary, subject, code);
  waiting.set(file, reader);
  desk.open(
    { ...scene, title: file.name, tab: TAB, steps: { [TAB]: Math.max(first, 0) } },
    { turbo: file },
  );
}

function sceneOf(
  { sources }: TraceSummary,
  subject: TraceSubject | undefined,
  code: string,
): Partial<Scene> {
  const { listing = NO_BYTECODE, osr, newTarget, hints = [] } = subject ?? {};
  const { source, sourceStart } = declarationOf(sources, code);
  // With its head the function compiles here, which gives the other tabs something to show.
  if (!subject && sourceStart < 0) return { input: "source", source };
  return {
    input: "listing",
    listing,
    source,
    sourceStart,
    options: { ...BLANK_SCENE.options, osr, newTarget, hints },
  };
}

/** A trace with no bytecode borrows the listing on screen, if that is of its function. */
async function sceneBeside({ remote, summary }: Reader, doc: Doc | undefined) {
  if (doc?.input.peek() !== "listing" || !builderPhaseOf(summary)) return undefined;
  const { listing, source, sourceStart, options, names } = doc.scene.peek();
  const isOwn = await remote.call("isOf", [listing]).catch(() => false);
  return isOwn
    ? { input: "listing" as const, listing, source, sourceStart, options, names }
    : undefined;
}
