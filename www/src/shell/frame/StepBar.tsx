import "./StepBar.css";
import { type Doc, registerKeys, useDoc } from "../../model/index.ts";
import { IconButton } from "../../ui/index.ts";
import { addressOf, embedded } from "../embed.ts";
import { currentFragment } from "../navigation/history.ts";
import { Parts } from "./Parts.tsx";
import { changeSpeed, playingIn, SPEEDS, speed, togglePlay } from "./playback.ts";
import { Sentence } from "./Sentence.tsx";

const toFirst = ({ goToStep, tab }: Doc) => goToStep(tab.value, 0);
const toLast = ({ goToStep, tab }: Doc) => goToStep(tab.value, Infinity);

registerKeys("Steps", [
  {
    keys: ["ArrowLeft", "ArrowRight"],
    does: "Previous or next step",
    run: (key, { stepBy }) => stepBy(key === "ArrowLeft" ? -1 : 1),
  },
  {
    keys: ["Home", "End"],
    does: "First or last step",
    run: (key, doc) => (key === "Home" ? toFirst(doc) : toLast(doc)),
  },
  { keys: ["p"], does: "Play or pause", run: (_, doc) => togglePlay(doc) },
  { keys: ["<", ">"], does: "Slower or faster", run: (key) => changeSpeed(key === "<" ? -1 : 1) },
]);

export function StepBar() {
  return (
    <footer class="step-bar">
      <div class="transport">
        <Buttons />
        <Track />
        <Speed />
        {embedded ? <OpenInFull /> : <Parts slot="stepActions" />}
      </div>
      <Sentence />
    </footer>
  );
}

function Buttons() {
  const doc = useDoc();
  const playing = playingIn(doc).value;
  return (
    <>
      <IconButton icon="first" label="First step" onClick={() => toFirst(doc)} />
      <IconButton icon="previous" label="Previous step" onClick={() => doc.stepBy(-1)} />
      <IconButton
        icon={playing ? "pause" : "play"}
        label={playing ? "Pause" : "Play"}
        onClick={() => togglePlay(doc)}
      />
      <IconButton icon="next" label="Next step" onClick={() => doc.stepBy(1)} />
      <IconButton icon="last" label="Last step" onClick={() => toLast(doc)} />
    </>
  );
}

function Track() {
  const { tab, stepAt, stepCount, goToStep, pinnedNotes } = useDoc();
  const pass = tab.value;
  const [step, count] = [stepAt(pass) ?? 0, stepCount(pass)];
  const share = (at: number) => at / Math.max(count - 1, 1);
  return (
    <>
      <div class="track" style={{ "--done": `${100 * share(step)}%` }}>
        {pinnedNotes.value.map((pin, index) => (
          <span key={index} class="note-pin" style={{ "--at": share(pin.step) }} />
        ))}
        <input
          type="range"
          aria-label="Step"
          min={1}
          max={Math.max(count, 1)}
          value={step + 1}
          disabled={count === 0}
          onInput={(event) => goToStep(pass, event.currentTarget.valueAsNumber - 1)}
        />
      </div>
      <span class="step-count">{count === 0 ? "–" : `${step + 1} / ${count}`}</span>
    </>
  );
}

function Speed() {
  return (
    <select
      class="quiet"
      aria-label="Speed"
      value={speed.value}
      onChange={(event) => {
        speed.value = Number(event.currentTarget.value);
      }}
    >
      {SPEEDS.map((choice) => (
        <option key={choice} value={choice}>
          {choice}×
        </option>
      ))}
    </select>
  );
}

function OpenInFull() {
  return (
    <a class="button" href={addressOf(currentFragment.value)} target="_blank" rel="noopener">
      Borescope ↗
    </a>
  );
}
