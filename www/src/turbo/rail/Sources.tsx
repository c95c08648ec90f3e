/** The source in a trace. The pane at the left has only the outermost function's. */

import { useLayoutEffect, useRef } from "preact/hooks";
import type { TracePlace, TraceSource } from "#engine";
import { useDoc } from "../../model/index.ts";
import { Panel } from "../../ui/index.ts";
import { around, nameOf } from "../sources.ts";
import { traceOf } from "../state.ts";

/** Characters on either side of a place. A minified function may be one line of any length. */
const REACH = 4000;

/** A place in its own function, and then each call that it was inlined at. */
export function Stack({ places }: { places: TracePlace[] }) {
  const sources = traceOf(useDoc()).summary.value?.sources ?? [];
  return (
    <>
      {places.map(({ source: id, offset }, depth) => {
        const source = sources.find((other) => other.id === id);
        return (
          source && (
            <div key={depth} class="trace-source">
              <h3 class="muted">
                {depth > 0 && "inlined into "}
                <Name source={source} />
              </h3>
              <Marked text={source.text} offset={offset} />
            </div>
          )
        );
      })}
    </>
  );
}

export function InlinedPanel() {
  const inlined = traceOf(useDoc()).summary.value?.sources.filter(({ id }) => id >= 0) ?? [];
  if (inlined.length === 0) return null;
  return (
    <Panel title="Inlined functions" aside={inlined.length}>
      {inlined.map((source) => (
        <details key={source.id} class="trace-source">
          <summary>
            <Name source={source} />
          </summary>
          <Marked text={source.text} />
        </details>
      ))}
    </Panel>
  );
}

function Name({ source }: { source: TraceSource }) {
  return (
    <>
      <code>{nameOf(source)}</code> {source.file && <span class="muted">in {source.file}</span>}
    </>
  );
}

function Marked({ text, offset }: { text: string; offset?: number }) {
  const element = useRef<HTMLPreElement>(null);
  useLayoutEffect(() => {
    const [box, mark] = [element.current, element.current?.querySelector("mark")];
    if (box && mark) box.scrollTop = mark.offsetTop - box.clientHeight / 2;
  }, [text, offset]);
  const [before, token, after] = offset === undefined ? [text] : around(text, offset, REACH);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, and holds nothing else to focus.
    <pre ref={element} class="code" tabIndex={0}>
      {before}
      {token && <mark>{token}</mark>}
      {after}
    </pre>
  );
}
