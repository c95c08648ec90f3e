import type { DiffReport, SideCounts } from "#engine";
import { BLANK_SCENE, type Doc, DocContext, useDoc } from "../model/index.ts";
import { Parts } from "../shell/frame/Parts.tsx";
import { VersionChoice } from "../shell/frame/VersionChoice.tsx";
import { Segmented } from "../ui/index.ts";
import { Aligned } from "./Aligned.tsx";
import { keepOnly, swap } from "./arrange.ts";
import { Graphs } from "./Graphs.tsx";
import { COMPARE_ORDER, SHOWS, sidesOf } from "./state.ts";

const CHOICES = [
  { value: "bytecode", label: "Bytecode" },
  { value: "graphs", label: "Graphs" },
] as const;

/** The order of the bytecode among the editors. */
const BYTECODE = 20;

export function Sides() {
  const doc = useDoc();
  const [{ other, report }, shows] = [sidesOf(doc), doc.field(SHOWS)];
  const [second, { value, error }] = [other.value, report.value];
  if (!second) return null;
  const stepThroughFirst = () => {
    doc.tab.value = BLANK_SCENE.tab;
  };
  const isStale = doc.stale.value || second.stale.value;
  return (
    <div class="sides">
      <div class="side-texts">
        <Side name="first" doc={doc} stepThrough={stepThroughFirst} />
        <Side name="second" doc={second} stepThrough={() => swap(doc, BLANK_SCENE.tab)} />
      </div>
      <div class="toolbar">
        <Segmented
          label="What to compare"
          value={shows.value}
          choices={CHOICES}
          onChange={(chosen) => {
            shows.value = chosen;
          }}
        />
        <p class="side-verdict" role="status" aria-label="Verdict">
          {(doc.inputFailure.value || second.inputFailure.value) && isStale
            ? "There is no verdict until the error in the text is mended."
            : (error ?? (value && <Verdict {...value} />))}
        </p>
        <button type="button" class="button" onClick={() => swap(doc)}>
          Swap
        </button>
        <button type="button" class="button" onClick={() => keepOnly(doc)}>
          Close the second
        </button>
      </div>
      <div class="side-counts">
        {value?.aligned?.counts.map((counts, side) => (
          <Counts key={side} {...counts} />
        ))}
      </div>
      {shows.value === "graphs" ? <Graphs second={second} /> : <Aligned second={second} />}
    </div>
  );
}

function Side({ name, doc, stepThrough }: { name: string; doc: Doc; stepThrough(): void }) {
  const isSource = doc.input.value === "source";
  return (
    <DocContext.Provider value={doc}>
      <section class="side" data-side={name} aria-label={`The ${name} side`}>
        <div class="toolbar">
          <Parts slot="actions" from={0} to={COMPARE_ORDER} />
          <VersionChoice />
          <span class="spacer" />
          <button type="button" class="button" onClick={stepThrough}>
            Step through
          </button>
        </div>
        <Parts slot="editors" {...(isSource ? { to: BYTECODE } : { from: BYTECODE })} />
      </section>
    </DocContext.Provider>
  );
}

function Verdict({ verdict, reason, unseen, at }: DiffReport) {
  const place = at && ` (at ${at[0].offset} and ${at[1].offset})`;
  const words = {
    identical: ["Identical", "the same instructions"],
    equivalent: ["Equivalent", "the checker proves that both do the same"],
    different: ["Not proved to do the same", `${reason}${place}`],
  }[verdict];
  const isPartial = verdict !== "different" && unseen.length > 0;
  return (
    <>
      <strong class={verdict}>{words[0]}</strong>: {words[1]}
      {isPartial && `, except perhaps in what a listing does not show: ${unseen.join(", ")}`}.
    </>
  );
}

function Counts({ bytecodes, bytes, registers }: SideCounts) {
  const counted = Object.entries({ bytecode: bytecodes, byte: bytes, register: registers });
  return (
    <p>
      {counted
        .map(([noun, count]) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`)
        .join(", ")}
    </p>
  );
}
