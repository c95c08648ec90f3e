import { useDoc } from "../model/index.ts";
import { choose } from "./follow.ts";
import { type Chosen, called, hasLog, type Place, type Report } from "./state.ts";

export function Detail({ chosen: { report, row, depth } }: { chosen: Chosen }) {
  const doc = useDoc();
  const { frames, candidates, slot, shapes } = report;
  const canChoose = hasLog(doc) && frames.length > 1;
  return (
    <section class="deopt-detail" aria-label="The deoptimization">
      <h3>
        {report.cause ?? report.reason}{" "}
        <span class="muted">
          {report.kind}, from {report.tier}
        </span>
      </h3>
      <p>{report.meaning ?? "Borescope has no explanation of this reason."}</p>
      <ol aria-label="Inlining stack">
        {[...frames.entries()].reverse().map(([at, frame]) => (
          <li key={at} aria-current={canChoose && at === depth}>
            <span class="muted">{at === frames.length - 1 ? "at " : "inlined in "}</span>
            {canChoose ? (
              <button type="button" class="link" onClick={() => choose(doc, row, at)}>
                <Where place={frame} />
              </button>
            ) : (
              <Where place={frame} />
            )}
          </li>
        ))}
      </ol>
      {frames[depth]?.doubt && <p class="problem warning">{frames[depth].doubt}</p>}
      {candidates.map((place, index) => (
        <p key={index}>
          <span class="muted">perhaps </span>
          <Where place={place} />
        </p>
      ))}
      {slot && <Slot {...slot} />}
      {shapes && <Shapes {...shapes} />}
      {report.cure && (
        <p>
          <strong>What usually helps.</strong> {report.cure}
        </p>
      )}
    </section>
  );
}

function Where({ place: { name, file, line, offset, instruction } }: { place: Place }) {
  const parts = [
    typeof name === "string" && called(name),
    line && `${file || "line"}:${line}`,
    offset < 0 ? "on entry" : `@${offset} ${instruction ?? ""}`,
  ];
  return <code>{parts.filter(Boolean).join(", ")}</code>;
}

function Slot({ index, before, after, printed }: NonNullable<Report["slot"]>) {
  const states = [
    before && `${before} when the code was made`,
    after && `${after} afterwards`,
    printed && `${printed} when it was printed`,
  ];
  return (
    <p>
      Feedback slot {index} was {states.filter(Boolean).join(", and ")}.
    </p>
  );
}

function Shapes({ expected, found, difference }: NonNullable<Report["shapes"]>) {
  const rows = [...expected.map((it) => ["Expected", it] as const), ["Found", found] as const];
  return (
    <>
      <table aria-label="Shapes">
        <tbody>
          {rows.map(([title, { text, file, line }], index) => (
            <tr key={index}>
              <th scope="row">{title}</th>
              <td class="code">{text}</td>
              <td class="muted">{line && `first made at ${file}:${line}`}</td>
            </tr>
          ))}
        </tbody>
      </table>
      <p>{difference}</p>
    </>
  );
}
