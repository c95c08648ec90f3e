import { closeDialog, desk, openDoc, report, useDoc } from "../model/index.ts";
import { loadExample, TOPICS } from "./catalogue.ts";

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
        <section key={topic.title}>
          <h3 class="caption">{topic.title}</h3>
          {topic.examples.map(({ id, title, summary }) => (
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
