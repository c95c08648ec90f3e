import "./StepBar.css";
import { currentFragment } from "../navigation/history.ts";
import { goToStep, stepAt, stepBy, stepCount, tab } from "../state/cursor.ts";
import { opens } from "../state/dialog.ts";
import { addressOf, embedded } from "../state/embed.ts";
import { registerKeys } from "../state/keys.ts";
import { pinnedNotes } from "../state/notes.ts";
import { changeSpeed, playing, SPEEDS, speed, togglePlay } from "../state/playback.ts";
import { IconButton } from "../ui/Icon.tsx";
import { Sentence } from "./Sentence.tsx";

const toFirst = () => goToStep(tab.value, 0);
const toLast = () => goToStep(tab.value, Infinity);

registerKeys("Steps", [
  {
    keys: ["ArrowLeft", "ArrowRight"],
    does: "Previous or next step",
    run: (key) => stepBy(key === "ArrowLeft" ? -1 : 1),
  },
  {
    keys: ["Home", "End"],
    does: "First or last step",
    run: (key) => (key === "Home" ? toFirst() : toLast()),
  },
  { keys: ["p"], does: "Play or pause", run: togglePlay },
  { keys: ["<", ">"], does: "Slower or faster", run: (key) => changeSpeed(key === "<" ? -1 : 1) },
]);

export function StepBar() {
  const pass = tab.value;
  const [step, count] = [stepAt(pass) ?? 0, stepCount(pass)];
  const share = (at: number) => at / Math.max(count - 1, 1);
  return (
    <footer class="step-bar">
      <div class="transport">
        <IconButton icon="first" label="First step" onClick={toFirst} />
        <IconButton icon="previous" label="Previous step" onClick={() => stepBy(-1)} />
        <IconButton
          icon={playing.value ? "pause" : "play"}
          label={playing.value ? "Pause" : "Play"}
          onClick={togglePlay}
        />
        <IconButton icon="next" label="Next step" onClick={() => stepBy(1)} />
        <IconButton icon="last" label="Last step" onClick={toLast} />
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
        {embedded ? (
          <OpenInFull />
        ) : (
          <IconButton icon="note" label="Pin a note to this step" onClick={opens("note")} />
        )}
      </div>
      <Sentence key={pass} />
    </footer>
  );
}

function OpenInFull() {
  return (
    <a class="button" href={addressOf(currentFragment.value)} target="_blank" rel="noopener">
      Borescope ↗
    </a>
  );
}
