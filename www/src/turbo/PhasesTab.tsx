import { useEffect, useMemo } from "preact/hooks";
import { Legend } from "../graph/controls/Legend.tsx";
import { Minimap } from "../graph/controls/Minimap.tsx";
import { Toolbar } from "../graph/controls/Toolbar.tsx";
import { Zoom } from "../graph/controls/Zoom.tsx";
import { changesOf, finishedMoment } from "../graph/model/moment.ts";
import { nodesOf } from "../graph/model/nodes.ts";
import { pictureOf } from "../graph/model/picture.ts";
import { Stage } from "../graph/Stage.tsx";
import { DocContext, useDoc } from "../model/index.ts";
import { takesShortcuts } from "../model/keys.ts";
import { codeOf } from "./code.ts";
import { PhaseText } from "./PhaseText.tsx";
import { selectionOf } from "./selection.ts";
import { type Shown, TAB, traceOf } from "./state.ts";

const LEGEND = {
  caption: "V8’s own graph, without its dead nodes.",
  about:
    "This is the graph as V8 had it after this phase. A sea of nodes has no blocks of its own, so Borescope finds them. Turboshaft has no control edges, so its operations are strung in their order.",
  boxes: [
    ["js added", "+ Added by this phase"],
    ["js changed", "~ Its operator or its inputs changed"],
    ["js retyped", ": Only its type changed"],
  ],
  notes: "",
};

export function PhasesTab() {
  const doc = useDoc();
  const { failure, shown, summary } = traceOf(doc);
  useEffect(() => {
    // The page's own Escape clears the document's selection, which is not the phase's.
    const clear = ({ key, target }: KeyboardEvent) => {
      if (key === "Escape" && takesShortcuts(target)) selectionOf(doc).clear();
    };
    addEventListener("keydown", clear, true);
    return () => removeEventListener("keydown", clear, true);
  }, []);
  if (failure.value) return <p class="message">{failure.value}</p>;
  const { graph, lines, error } = shown.value ?? {};
  return (
    <div class="graph-tab">
      <PhaseBar />
      {summary.value?.notices.map((notice) => (
        <p key={notice} class="problem warning">
          {notice}
        </p>
      ))}
      {doc.input.value === "source" && !codeOf(doc).value && (
        <p class="problem warning">
          The bytecode and the other tabs are what Borescope makes of the source, not the trace’s.
        </p>
      )}
      {error && <p class="message">{error}</p>}
      {lines && <PhaseText key={shown.value?.phase} lines={lines} />}
      {graph && (
        <DocContext.Provider value={selectionOf(doc).marked}>
          <PhaseGraph {...graph} />
        </DocContext.Provider>
      )}
    </div>
  );
}

function PhaseBar() {
  const doc = useDoc();
  const { shown, summary } = traceOf(doc);
  return (
    <div class="toolbar phase-bar">
      <select
        aria-label="Phase"
        value={doc.stepAt(TAB)}
        onChange={(event) => doc.goToStep(TAB, event.currentTarget.selectedIndex)}
      >
        {summary.value?.phases.map(({ shortName, isOmitted }, index) => (
          <option key={index} value={index}>
            {shortName}
            {isOmitted && " (not in the link)"}
          </option>
        ))}
      </select>
      <span class="muted" data-phase={shown.value?.phase}>
        {shown.value?.graph?.view.sentence}
      </span>
    </div>
  );
}

function PhaseGraph({ view, drawing, projection }: NonNullable<Shown["graph"]>) {
  const [nodes, picture] = [nodesOf(view.nodes), pictureOf(drawing)];
  const moment = useMemo(() => finishedMoment(changesOf(view.changes)), [view]);
  return (
    <>
      <Toolbar nodes={nodes} isStepped={false} hasPlain={false} />
      <div class="graph-frame">
        <Stage nodes={nodes} picture={picture} moment={moment} />
        <Minimap picture={picture} />
        <Zoom />
      </div>
      <Legend hasRows={projection === "blocks"} words={LEGEND} />
    </>
  );
}
