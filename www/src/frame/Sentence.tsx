import { tab } from "../state/cursor.ts";
import { pointsAt } from "../state/marks.ts";
import { nameOf } from "../state/names.ts";
import { playing } from "../state/playback.ts";
import { useStep } from "../state/query.ts";

/** `split` leaves what this captures at the odd indexes. */
const REGISTER = /\b([ra]\d+)\b/;

/** What the open tab's step did, with each register's name beside it. */
export function Sentence() {
  const { value, error } = useStep(tab.value);
  const parts = value?.sentence.split(REGISTER);
  return (
    <p
      class="sentence"
      role="status"
      aria-label="What happened"
      aria-live={playing.value ? "off" : "polite"}
    >
      {parts?.map((part, index) =>
        index % 2 === 0 ? (
          part
        ) : (
          <code key={index} data-name={nameOf(part)} {...pointsAt({ register: part })}>
            {part}
          </code>
        ),
      ) ?? error}
    </p>
  );
}
