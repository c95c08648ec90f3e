/** The verdict on a dropped `turbo-*.json`. The first node that differs is selected. */

import { useEffect, useState } from "preact/hooks";
import type { GraphComparison } from "#engine";
import { readText } from "../engine/index.ts";
import { useDoc } from "../model/index.ts";
import { NodeChip, Panel } from "../ui/index.ts";
import "../graph/rail/builder/builder.css";

export function ComparisonPanel() {
  const { attach, attachments, call, goToStep, inspected, selection, stepCount, tab } = useDoc();
  const file = attachments.value.turbo;
  const input = inspected.value;
  const [result, setResult] = useState<GraphComparison | Error>();

  useEffect(() => {
    setResult(undefined);
    if (!file) return undefined;
    let wanted = true;
    void readText(file)
      .then((text) => call("compareWithV8", text))
      .catch((error: unknown) => (error instanceof Error ? error : new Error(String(error))))
      .then((outcome) => wanted && setResult(outcome));
    return () => {
      wanted = false;
    };
  }, [file, input]);

  const difference = result instanceof Error ? undefined : result?.difference;
  useEffect(() => {
    if (!difference) return;
    tab.value = "graph";
    goToStep("graph", stepCount("graph") - 1);
    selection.value = { node: difference.node };
  }, [file, difference?.node]);

  if (!file) return null;
  const close = () => attach("turbo", undefined);
  const agrees = result && !(result instanceof Error) && !difference;
  return (
    <Panel title="Compared with V8">
      <p role="status" class={`builder-verdict ${agrees ? "agrees" : result ? "differs" : ""}`}>
        {!result && `Comparing with ${file.name}…`}
        {result instanceof Error && `Cannot compare with ${file.name}: ${result.message}.`}
        {agrees && `Identical to V8's graph in ${file.name}: all ${result.paired} nodes match.`}
        {difference && (
          <>
            Differs from {file.name}, first at <NodeChip node={difference.node} />:{" "}
            {difference.reason}.
          </>
        )}{" "}
        <button type="button" class="link" onClick={close}>
          Close
        </button>
      </p>
    </Panel>
  );
}
