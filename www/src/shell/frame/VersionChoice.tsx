import { useEffect, useState } from "preact/hooks";
import { callEngine } from "../../engine/index.ts";
import { useDoc } from "../../model/index.ts";

/** The Node release that people know each V8 by. */
const NODES: Record<string, number> = {
  "11.3": 20,
  "12.4": 22,
  "13.6": 24,
  "14.1": 25,
  "14.6": 26,
};

export function titleOfRelease(v8: string): string {
  return v8 in NODES ? `V8 ${v8}, Node ${NODES[v8]}` : `V8 ${v8}`;
}

export function VersionChoice() {
  const { input, inspected, options, setOptions } = useDoc();
  const [shown, chosen] = [inspected.value, options.value.v8 ?? ""];
  // A choice may be the very reason that nothing can be read, so it must stay within reach.
  if (!shown && !chosen && input.value === "listing") return null;
  const { version = "", versions = [] } = shown?.summary ?? {};
  return (
    <select
      class="quiet"
      aria-label="V8 version"
      title="The V8 release whose rules the passes follow"
      onChange={(event) => setOptions({ v8: event.currentTarget.value || undefined })}
    >
      {input.value === "source" ? (
        <Releases current={chosen || version} />
      ) : (
        <>
          <option value="" selected={!chosen}>
            {chosen ? "V8 of the listing" : `V8 ${version}`}
          </option>
          <optgroup label="Override">
            {[...new Set([...versions, chosen])].filter(Boolean).map((known) => (
              <option key={known} value={known} selected={known === chosen}>
                as V8 {known}
              </option>
            ))}
          </optgroup>
        </>
      )}
    </select>
  );
}

/** Those that source compiles for. */
function Releases({ current }: { current: string }) {
  const [releases, setReleases] = useState<string[]>([]);
  useEffect(() => void callEngine("sourceReleases", []).then(setReleases, () => {}), []);
  return (
    <>
      {!current && <option value="">V8</option>}
      {[...new Set([...releases, current])].filter(Boolean).map((release) => (
        <option key={release} value={release} selected={release === current}>
          {titleOfRelease(release)}
        </option>
      ))}
    </>
  );
}
