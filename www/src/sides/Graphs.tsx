import { useEffect, useState } from "preact/hooks";
import { Toolbar } from "../graph/controls/Toolbar.tsx";
import { GraphCanvas } from "../graph/GraphCanvas.tsx";
import { type Change, changesOf } from "../graph/model/moment.ts";
import { type Doc, DocContext, useDoc } from "../model/index.ts";

const NO_CHANGES = new Map<number, Change>();

export function Graphs({ second }: { second: Doc }) {
  const doc = useDoc();
  const [a, b] = [doc.inspected.value, second.inspected.value];
  const [found, setFound] = useState<{ of: unknown[]; changes: Map<number, Change>[] }>();
  useEffect(() => {
    const abort = new AbortController();
    // A graph that cannot be built says so in its own place.
    if (a && b) {
      a.compare("graphDifferences", b, abort.signal).then(
        (sides) => setFound({ of: [a, b], changes: sides.map(changesOf) }),
        () => {},
      );
    }
    return () => abort.abort();
  }, [a, b]);
  const changes = found && found.of[0] === a && found.of[1] === b ? found.changes : [];
  return (
    <div class="graph-tab">
      <div class="side-graphs">
        {[doc, second].map((side, index) => (
          <DocContext.Provider key={side.id} value={side}>
            <GraphCanvas changes={changes[index] ?? NO_CHANGES} />
          </DocContext.Provider>
        ))}
      </div>
      <div class="side-legend">
        <Toolbar nodes={undefined} isStepped={false} />
        <p class="muted">
          + is only on this side. ~ has a counterpart with other operands. Frame states are not
          compared.
        </p>
      </div>
    </div>
  );
}
