import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { EDGE_KINDS, type EdgeKind, useDoc } from "../../model/index.ts";
import { KIND_NAMES } from "../model/nodes.ts";
import type { Tone } from "../model/picture.ts";

const EDGES: [Tone, string][] = [
  ["control", "Control: what runs next"],
  ["pin", "Control that only ties a node to its place"],
  ["back", "A loop’s back edge"],
  ["exception", "The path of an exception"],
  ["value", "Value: from a result to its use"],
  ["effect", "Effect: the order of reads and writes"],
  ["context", "Context: the variables in scope"],
  ["frameState", "Frame state: where to resume in the interpreter"],
];

const BOXES = [
  ["js", "JavaScript operator"],
  ["simplified", "Simplified or speculative operator"],
  ["phi", "Phi, or a value leaving a loop"],
  ["control", "Control node"],
];

/** What the legend says of the graph that it is under. */
const BUILDER = {
  caption: "TurboFan’s first graph, before any optimization.",
  about:
    "This is TurboFan’s first graph, straight from the bytecode. Inlining, map checks and bounds checks come in later phases. Maglev, V8’s other optimizing compiler, builds a different one.",
  boxes: [
    ["js new", "Made or extended by this step"],
    ["state unused", "Never used, so absent from V8’s traces"],
  ],
  notes:
    "A tag is a register that holds the node at this step; a hollow one is dead, and a bare name is the register that a phi was made for.",
};

type Words = typeof BUILDER;

interface LegendProps {
  hasRows: boolean;
  words?: Words;
  /** In place of the caption, and of the key. */
  strip?: ComponentChildren;
  sheet?: ComponentChildren;
}

/** A strip under the graph. Where edges are drawn, their swatches turn them on and off. */
export function Legend({ hasRows, words = BUILDER, strip, sheet }: LegendProps) {
  const [open, setOpen] = useState(false);
  return (
    <div class="graph-legend">
      <div class="graph-legend-strip">
        {hasRows
          ? (strip ?? <span class="muted">{words.caption}</span>)
          : EDGE_KINDS.map((kind) => <EdgeToggle key={kind} kind={kind} />)}
        <span class="spacer" />
        <button type="button" class="button" aria-expanded={open} onClick={() => setOpen(!open)}>
          Legend
        </button>
      </div>
      {open && (sheet ?? <Key words={words} />)}
    </div>
  );
}

function EdgeToggle({ kind }: { kind: EdgeKind }) {
  const { graphView, setGraphView } = useDoc();
  const { edges } = graphView.value;
  const shown = edges.includes(kind);
  const toggled = EDGE_KINDS.filter((other) => (other === kind ? !shown : edges.includes(other)));
  return (
    <label>
      <input type="checkbox" checked={shown} onChange={() => setGraphView({ edges: toggled })} />
      {KIND_NAMES[kind]}
      <Line tone={kind} />
    </label>
  );
}

function Line({ tone }: { tone: Tone }) {
  return (
    <svg class={`graph-swatch graph-wire ${tone}`} aria-hidden="true">
      <path class="line" d="M0 7h20" />
    </svg>
  );
}

function Key({ words }: { words: Words }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, and holds nothing else to focus.
    <section class="graph-key" aria-label="Legend" tabIndex={0}>
      <p>{words.about}</p>
      <ul>
        {EDGES.map(([tone, meaning]) => (
          <li key={tone}>
            <Line tone={tone} /> {meaning}
          </li>
        ))}
        {[...BOXES, ...words.boxes].map(([look, meaning]) => (
          <li key={look}>
            <svg class={`graph-swatch graph-node ${look}`} aria-hidden="true">
              <rect x={1} y={1} width={18} height={12} rx={3} />
            </svg>{" "}
            {meaning}
          </li>
        ))}
      </ul>
      <p>
        {words.notes} Blocks writes constants and parameters at their uses, leaves out the feedback
        vector, and folds each frame state into a badge. Sea of nodes cuts a long edge to a stub
        until you point at either end.
      </p>
    </section>
  );
}
