/** A bundle, read by the engine. Each frame that a user opens is a document, and they share this. */

import type { DeoptFiles, DeoptList, DeoptLog } from "#engine";
import { type RemoteObject, type Thread, wholeEngineThread } from "../engine/index.ts";
import { unbundle } from "./bundle.ts";

export interface Reader {
  log: RemoteObject<DeoptLog>;
  list: DeoptList;
  traces: File[];
}

export const isTurboTrace = ({ name }: File) => /\.json$/i.test(name);

let last: { bundle: File; release: string; thread: Thread; reader: Promise<Reader> } | undefined;

export function readerOf(bundle: File, release: string): Promise<Reader> {
  if (last?.bundle === bundle && last.release === release) return last.reader;
  last?.thread.close();
  const thread = wholeEngineThread("Reading the log");
  const mine = { bundle, release, thread, reader: read(thread, bundle, release) };
  last = mine;
  // After a cancel, the next use asks again.
  mine.reader.catch(() => {
    if (last === mine) last = undefined;
    thread.close();
  });
  return mine.reader;
}

async function read(thread: Thread, bundle: File, release: string): Promise<Reader> {
  const files = await unbundle(bundle);
  const log = files
    .filter((file) => !isTurboTrace(file))
    .reduce(
      // The worker reads the file.
      (all, file) => all.object("with", [file.name, file as unknown as string, {}]),
      thread.object<DeoptFiles>("DeoptFiles", []),
    )
    .object("read", [release || undefined]);
  return { log, list: await log.call("list", []), traces: files.filter(isTurboTrace) };
}
