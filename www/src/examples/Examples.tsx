import { closeDialog, desk, openDoc, report, useDoc } from "../model/index.ts";
import { EXAMPLES, loadExample } from "./catalogue.ts";

const TOPICS = [...new Set(EXAMPLES.map(({ topic }) => topic))];

async function choose(id: string): Promise<void> {
  closeDialog();
  const wanted = desk.begin();
  const example = await loadExample(id);
  if (example && wanted()) desk.show(openDoc(example.scene, { example }));
}

export function Examples() {
  const { example } = useDoc();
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
              aria-current={id === example?.id}
              onClick={() => choose(id).catch(report)}
            >
              <strong>{title}</strong> <span class="muted">{summary}</span>
            </button>
          ))}
        </section>
      ))}
    </div>
  );
}
