import type { DeoptList } from "#engine";
import { desk, report, useDoc } from "../model/index.ts";
import { openTrace } from "../turbo/open.ts";
import { Detail } from "./Detail.tsx";
import { FramePanel } from "./FramePanel.tsx";
import { Rows } from "./Rows.tsx";
import { CHOSEN, deoptsOf, hasLog, RELEASE } from "./state.ts";

export function DeoptsTab() {
  const doc = useDoc();
  const [{ list, failure, traces }, chosen] = [deoptsOf(doc), doc.field(CHOSEN).value];
  return (
    <div class="deopts">
      {list.value && <Summary list={list.value} />}
      {failure.value && <p class="problem error">{failure.value}</p>}
      {!hasLog(doc) && <p class="message">This is one deoptimization. Its log is not here.</p>}
      {list.value && <Rows list={list.value} />}
      {chosen && <Detail chosen={chosen} />}
      {traces.value.length > 0 && (
        <div class="toolbar">
          <span class="muted">Turbo traces:</span>
          {traces.value.map((file) => (
            <button
              key={file.name}
              type="button"
              class="link"
              onClick={() => openTrace(file, desk).catch(report)}
            >
              {file.name}
            </button>
          ))}
        </div>
      )}
    </div>
  );
}

/** With no bytecode to show, the other tabs and the editors would be empty. */
export function LogAlone() {
  return (
    <div class="alone">
      <DeoptsTab />
      <section class="rail" aria-label="State at the cursor">
        <FramePanel />
      </section>
    </div>
  );
}

function Summary({ list: { total, releases, hasProgram } }: { list: DeoptList }) {
  const release = useDoc().field(RELEASE);
  return (
    <div class="toolbar">
      <strong>
        {total.toLocaleString("en")} deoptimization{total === 1 ? "" : "s"}
      </strong>
      {releases.length > 1 || release.value ? (
        <select
          aria-label="The release that wrote the log"
          value={release.value}
          onChange={({ currentTarget }) => {
            release.value = currentTarget.value;
          }}
        >
          <option value="">
            {release.value ? "Tell it from the log" : `from V8 ${releases.join(" or ")}`}
          </option>
          {releases.map((each) => (
            <option key={each} value={each}>
              from V8 {each}
            </option>
          ))}
        </select>
      ) : (
        <span class="muted">from V8 {releases[0]}</span>
      )}
      {!hasProgram && (
        <span class="muted">
          Drop the program’s source or bytecode here to see the instructions.
        </span>
      )}
    </div>
  );
}
