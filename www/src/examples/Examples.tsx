import { report, useDoc } from "../model/index.ts";
import { indexInCourse, TOPICS } from "./catalogue.ts";
import { openExample } from "./open.ts";

export function Examples() {
  const { example } = useDoc();
  return (
    <div class="columns">
      {TOPICS.map((topic) => (
        <section key={topic.title}>
          <h3 class="caption">{topic.title}</h3>
          {topic.examples.map(({ id, title, summary }) => (
            <button
              key={id}
              type="button"
              class="choice"
              aria-current={id === example?.id}
              onClick={() => openExample(id).catch(report)}
            >
              <span>
                <span class="muted">{indexInCourse(id) + 1}.</span> <strong>{title}</strong>
              </span>{" "}
              <span class="muted">{summary}</span>
            </button>
          ))}
        </section>
      ))}
    </div>
  );
}
