import { type Answer, useDoc, useStep } from "../../model/index.ts";
import { type OwnSteps, type PassSteps, stepsOf } from "../../model/registry.ts";
import { playingIn } from "./playback.ts";

/** `split` leaves what this captures at the odd indexes. */
const REGISTER = /\b([ra]\d+)\b/;

/** What the open tab's step did, with each register's name beside it. */
export function Sentence() {
  const tab = useDoc().tab.value;
  const steps = stepsOf(tab);
  if (!steps) return null;
  return "pass" in steps ? <OfPass key={tab} {...steps} /> : <OfFeature key={tab} {...steps} />;
}

function OfPass({ pass }: PassSteps) {
  const { value, error } = useStep(pass);
  return <Words value={value?.sentence} error={error} />;
}

function OfFeature({ useSentence, isPlain = false }: OwnSteps) {
  return <Words {...useSentence()} isPlain={isPlain} />;
}

function Words({ value, error, isPlain }: Answer<string> & { isPlain?: boolean }) {
  const doc = useDoc();
  const parts = isPlain && value ? [value] : value?.split(REGISTER);
  return (
    <p
      class="sentence"
      role="status"
      aria-label="What happened"
      aria-live={playingIn(doc).value ? "off" : "polite"}
    >
      {parts?.map((part, index) =>
        index % 2 === 0 ? (
          part
        ) : (
          <code key={index} data-name={doc.nameOf(part)} {...doc.pointsAt({ register: part })}>
            {part}
          </code>
        ),
      ) ?? error}
    </p>
  );
}
