import { useDoc, useQuery } from "../model/index.ts";
import { NodeChip, Panel } from "../ui/index.ts";
import { choose, resumeOf } from "./follow.ts";
import { CHOSEN, type Chosen, called, deoptsOf, hasLog } from "./state.ts";

/** The chosen frame's values from the log, beside the nodes that our frame state has for them. */
export function FramePanel() {
  const doc = useDoc();
  const [chosen, fits] = [doc.field(CHOSEN).value, deoptsOf(doc).fits.value];
  const frame = chosen?.report.frames[chosen.depth];
  const point = useQuery("resumePoint", chosen && fits ? resumeOf(chosen) : undefined).value;
  const state = point?.frameState;
  const details = useQuery("nodeDetails", state === undefined ? undefined : [state]).value;
  if (!chosen || !frame) return null;
  const nodes = new Map(details?.frameState?.registers.map((it) => [it.register, it.node]));
  const showInGraph = () => {
    doc.tab.value = "graph";
    // Textbook SSA has no frame states.
    if (doc.graphView.peek().view === "plain") doc.setGraphView({ view: "blocks" });
    if (point) doc.goToLine(point.line);
    if (state !== undefined) doc.selection.value = { node: state };
  };
  return (
    <Panel title="Deoptimized frame" aside={called(frame.name ?? chosen.report.function)}>
      {frame.values.length === 0 ? (
        <p class="message">Only a log from --trace-deopt-verbose has the values.</p>
      ) : (
        <table class="deopt-values" aria-label="Values in the frame">
          <tbody>
            {frame.values.map(({ register, variable, text }) => {
              const node = nodes.get(register);
              return (
                <tr key={register} class={text === "optimized out" ? "muted" : undefined}>
                  <td class="code" title={register}>
                    {variable ?? register} = {text}
                  </td>
                  <td>{node !== undefined && <NodeChip node={node} />}</td>
                </tr>
              );
            })}
          </tbody>
        </table>
      )}
      {state !== undefined && (
        <button type="button" class="link" onClick={showInGraph}>
          Show frame state n{state} in the graph
        </button>
      )}
      {point && state === undefined && (
        <p class="message">Our TurboFan graph has no frame state at this instruction.</p>
      )}
      {chosen.code && !fits && <Elsewhere chosen={chosen} />}
    </Panel>
  );
}

function Elsewhere({ chosen: { row, depth } }: { chosen: Chosen }) {
  const doc = useDoc();
  return (
    <p class="message">
      The bytecode on show is not the one that this frame ran.{" "}
      {hasLog(doc) && (
        <button type="button" class="link" onClick={() => choose(doc, row, depth)}>
          Return to it
        </button>
      )}
    </p>
  );
}
