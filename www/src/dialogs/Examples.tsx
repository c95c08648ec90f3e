import { EXAMPLES } from "../examples/catalogue.ts";
import { openExample } from "../navigation/arrive.ts";
import { closeDialog } from "../state/dialog.ts";
import { report } from "../state/notice.ts";
import { example } from "../state/scene.ts";

const TOPICS = [...new Set(EXAMPLES.map(({ topic }) => topic))];

function choose(id: string): void {
  closeDialog();
  openExample(id).catch(report);
}

export function Examples() {
  return (
    <div class="columns">
      {TOPICS.map((topic) => (
        <section key={topic}>
          <h3 class="caption">{topic}</h3>
          {EXAMPLES.filter((entry) => entry.topic === topic).map(({ id, title, summary }) => (
            <button
              key={id}
              type="button"
              class="choice"
              aria-current={id === example.value?.id}
              onClick={() => choose(id)}
            >
              <strong>{title}</strong> <span class="muted">{summary}</span>
            </button>
          ))}
        </section>
      ))}
    </div>
  );
}
