/** Where an example stands in the course that the examples form. */

import { EXAMPLES, indexInCourse } from "../examples/catalogue.ts";
import { openExample } from "../examples/open.ts";
import { report, useDoc } from "../model/index.ts";

export function Title() {
  const { example, input, text } = useDoc();
  const entry = example && EXAMPLES[indexInCourse(example.id)];
  if (!example || !entry) return <span class="caption">What to watch</span>;
  const isEdited = example.scene[input.value] !== text.value;
  return (
    <strong>
      {entry.title}
      {isEdited && <span class="muted"> (edited)</span>}
    </strong>
  );
}

/** `isDue` once the reader has reached the last note. */
export function NextExample({ isDue }: { isDue: boolean }) {
  const { example } = useDoc();
  const index = example ? indexInCourse(example.id) + 1 : 0;
  const next = EXAMPLES[index];
  if (index === 0 || !next) return null;
  return (
    <button
      type="button"
      class={isDue ? "next-example due" : "next-example"}
      title={`${next.title}: ${next.summary}`}
      onClick={() => openExample(next.id).catch(report)}
    >
      <span class="caption">
        Example {index} of {EXAMPLES.length}
      </span>
      <span>
        Next<span class="next-title">: {next.title}</span> →
      </span>
    </button>
  );
}
