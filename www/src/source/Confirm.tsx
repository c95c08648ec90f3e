/** Has the Node that serves the page compile the source too, and compares its bytecode with ours. */

import { useEffect, useState } from "preact/hooks";
import type { Dump, Inspection } from "#engine";
import { messageOf, readerThread } from "../engine/index.ts";
import { compile } from "../engine/local-server.ts";
import { closeDialog, type Doc, useDoc } from "../model/index.ts";
import type { Inspected } from "../model/inspected.ts";
import { openProgram } from "../model/program.ts";

interface Verdict {
  text: string;
  /** Node's release. */
  version?: string;
  /** Node's listing, if it differs. */
  theirs?: string;
}

async function confirm({ program, index }: Inspected, abort: AbortSignal): Promise<Verdict> {
  const { text: source, typescript } = program.origin;
  const compiled = await compile({ source, kind: program.kind, typescript }, abort);
  if ("error" in compiled) return { text: `Node refuses it: ${compiled.error.message}` };
  const dump = readerThread.object<Dump>("Dump", [compiled.optimized]);
  const first = await dump.call("text", [0], abort);
  const { version } = await readerThread
    .object<Inspection>("Inspection.open", [first, {}])
    .call("summary", [], abort);

  // Node leaves out what nothing refers to, so indexes need not agree, but lines do.
  const { line, isTopLevel } = program.functions[index] ?? {};
  const candidates = compiled.functions.filter(
    (it) => it.line === line || (isTopLevel && it.index < 2),
  );
  const same = await openProgram({ ...program.origin, v8: version }, abort);
  const { start } = program.functions[index] ?? {};
  const ours = same.functions.findLast((it) => it.start === start && it.isTopLevel === isTopLevel);
  const { remote } = await same.inspect(
    { index: ours?.index ?? index, options: {}, passes: [] },
    abort,
  );
  let theirs: string | undefined;
  for (const candidate of candidates) {
    theirs = await dump.call("text", [candidate.index], abort);
    const { verdict } = await remote.call("optimizerComparison", [theirs], abort);
    if (verdict === "identical") {
      return {
        version,
        text: `✓ For V8 ${version}, this function’s instructions are identical to the local Node’s.`,
      };
    }
  }
  return theirs === undefined
    ? {
        version,
        text: "Node printed no function on that line. V8 skips one that nothing refers to.",
      }
    : {
        version,
        theirs,
        text: `✕ The local Node, with V8 ${version}, gives other bytecode for this function.`,
      };
}

function adopt(doc: Doc, { version, theirs }: Verdict): void {
  doc.setOptions({ v8: version });
  if (theirs) doc.update({ comparison: theirs, tab: "optimizer" });
  closeDialog();
}

export function Confirm() {
  const doc = useDoc();
  const shown = doc.stale.value ? undefined : doc.inspected.value;
  const [verdict, setVerdict] = useState<Verdict>({
    text: "Node is compiling it, and will not run it…",
  });
  useEffect(() => {
    const abort = new AbortController();
    if (shown) {
      confirm(shown, abort.signal).then(setVerdict, (thrown) => {
        if (!abort.signal.aborted) setVerdict({ text: messageOf(thrown) });
      });
    }
    return () => abort.abort();
  }, [shown]);
  if (!shown) return <p>The source must compile first.</p>;
  const isOther = verdict.version !== undefined && verdict.version !== shown.summary.version;
  return (
    <>
      <p role="status">{verdict.text}</p>
      {isOther && (
        <p class="muted">
          The page shows V8 {shown.summary.version}, which this Node cannot confirm.
        </p>
      )}
      {(isOther || verdict.theirs) && (
        <div class="actions">
          <button type="button" class="button outlined" onClick={() => adopt(doc, verdict)}>
            {verdict.theirs ? "Compare them in the Optimizer tab" : `Show V8 ${verdict.version}`}
          </button>
        </div>
      )}
    </>
  );
}
