/** Whether the graph that our builder makes of the document is the first one of its trace. */

import { useEffect, useState } from "preact/hooks";
import type { Verdict } from "#engine";
import { messageOf } from "../engine/index.ts";
import { type Answer, useDoc } from "../model/index.ts";
import { sourceOptionsOf } from "../model/program.ts";
import { classes } from "../ui/index.ts";
import { codeOf } from "./code.ts";
import { builderPhaseOf, traceOf } from "./state.ts";

export function Comparison() {
  const doc = useDoc();
  const { remote, shown, summary } = traceOf(doc);
  // One worker answers both, and the phase comes first.
  const [trace, input] = [shown.value && remote.value, doc.inspected.value];
  const first = summary.value && builderPhaseOf(summary.value);
  // Source that the user has edited is no longer the trace's function.
  const isOwn =
    input?.program.origin.input === "listing" || (codeOf(doc).value && !doc.stale.value);
  const applies = trace && input && isOwn && first;
  // Null once the listing has been replaced by another function's.
  const [{ value, error }, setAnswer] = useState<Answer<Verdict | null>>({});

  useEffect(() => {
    if (!applies) return undefined;
    const abort = new AbortController();
    const settle = (answer: Answer<Verdict | null>) => !abort.signal.aborted && setAnswer(answer);
    const {
      program: { origin },
      index,
      listing,
      options,
    } = input;
    const compare = async () => {
      if (origin.input === "source") {
        const parsing = sourceOptionsOf(origin);
        return trace.call("compareSource", [origin.text, parsing, index, options], abort.signal);
      }
      const isOf = await trace.call("isOf", [listing], abort.signal);
      return isOf ? trace.call("compare", [listing, options], abort.signal) : null;
    };
    compare().then(
      (value) => settle({ value }),
      (thrown) => settle({ error: messageOf(thrown) }),
    );
    return () => abort.abort();
  }, [trace, input, Boolean(applies)]);

  if (!applies || value === null) return null;
  const difference = value?.difference;
  const show = (node: number) => {
    doc.tab.value = "graph";
    doc.goToStep("graph", Number.POSITIVE_INFINITY);
    doc.selection.value = { node };
  };
  return (
    <p
      role="status"
      aria-label="Compared with V8"
      class={classes("trace-verdict", {
        agrees: value && !difference,
        differs: Boolean(difference || error),
      })}
    >
      {!value && !error && "Comparing Borescope’s graph with V8’s…"}
      {error && `Borescope’s graph cannot be compared with V8’s: ${error}`}
      {value &&
        !difference &&
        `Borescope’s graph is identical to V8’s first: all ${value.paired} nodes match. ${value.caveat ?? ""}`}
      {difference && (
        <>
          Borescope’s graph differs from V8’s first: {difference.reason}.{" "}
          <strong>{difference.cause}</strong>{" "}
          <button type="button" class="link" onClick={() => show(difference.node)}>
            Show n{difference.node}
          </button>
        </>
      )}
    </p>
  );
}
