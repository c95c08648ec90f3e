import { useEffect, useState } from "preact/hooks";
import { report } from "../../model/index.ts";
import { openWork } from "../storage/drafts.ts";
import { forgetWork, ownWork, type Work } from "../storage/work.ts";

const PAGE = 8;

/** All that the user wrote in this browser. */
export function Recent() {
  const [all, setAll] = useState<Work[]>([]);
  const [limit, setLimit] = useState(PAGE);
  const [doomed, setDoomed] = useState<string>();
  const refresh = () => ownWork().then(setAll);
  useEffect(() => void refresh(), []);
  if (all.length === 0) return null;
  return (
    <section class="recent" aria-label="Recent">
      <h3 class="caption">Your work, kept in this browser</h3>
      {all.slice(0, limit).map(({ entry, title, excerpt, time }) => (
        <div key={entry}>
          <button type="button" class="choice row" onClick={() => openWork(entry).catch(report)}>
            <strong>{title || "untitled"}</strong>
            <code class="muted">{excerpt}</code>
            <span class="muted">
              {new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" })}
            </span>
          </button>
          <button
            type="button"
            class="link"
            onBlur={() => setDoomed(undefined)}
            onClick={() =>
              doomed === entry ? forgetWork(entry).then(refresh, report) : setDoomed(entry)
            }
          >
            {doomed === entry ? "Delete for good" : "Delete"}
          </button>
        </div>
      ))}
      {all.length > limit && (
        <button type="button" class="link" onClick={() => setLimit(4 * limit)}>
          Show {all.length - limit} more
        </button>
      )}
    </section>
  );
}
