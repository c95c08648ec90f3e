import icon from "../../icon.svg";
import { picked } from "../input/collection.ts";
import { opens } from "../state/dialog.ts";
import { options, setOptions } from "../state/document.ts";
import { inspected } from "../state/inspected.ts";
import { registerKeys } from "../state/keys.ts";
import { selection } from "../state/marks.ts";
import { toggleTheme } from "../state/theme.ts";
import { Icon, IconButton } from "../ui/Icon.tsx";

registerKeys("Page", [
  { keys: ["e"], does: "Examples", run: opens("examples") },
  { keys: ["o"], does: "Open", run: opens("open") },
  { keys: ["g"], does: "Go to another function", run: () => picked.value && opens("picker")() },
  { keys: ["s"], does: "Share", run: opens("share") },
  { keys: ["x"], does: "Export", run: opens("export") },
  { keys: ["t"], does: "Light or dark", run: toggleTheme },
  { keys: ["?"], does: "This help", run: opens("help") },
  {
    keys: ["Escape"],
    does: "Clear the selection",
    run: () => {
      selection.value = {};
    },
  },
]);

export function Header() {
  return (
    <header class="header">
      <h1>
        <img src={icon} alt="" width="18" height="18" />
        <span>Borescope</span>
      </h1>
      <button type="button" class="button" aria-haspopup="dialog" onClick={opens("examples")}>
        Examples
      </button>
      <button type="button" class="button" aria-haspopup="dialog" onClick={opens("open")}>
        Open
      </button>
      <div class="subject">
        <FunctionName />
        <VersionChoice />
      </div>
      <span class="spacer" />
      <button type="button" class="button" aria-haspopup="dialog" onClick={opens("export")}>
        Export
      </button>
      <button type="button" class="button primary" aria-haspopup="dialog" onClick={opens("share")}>
        Share
      </button>
      <div class="utilities">
        <IconButton icon="theme" label="Light or dark" onClick={toggleTheme} />
        <IconButton icon="help" label="Help" onClick={opens("help")} />
      </div>
    </header>
  );
}

function FunctionName() {
  const pick = picked.value;
  const chosen = pick?.collection.choices.find(({ index }) => index === pick.index);
  const name = chosen?.name ?? inspected.value?.summary.name;
  if (name === undefined) return null;
  const label = <code class="function-name">{name || "(anonymous)"}</code>;
  if (!pick) return label;
  const count = pick.collection.choices.length.toLocaleString("en");
  return (
    <button type="button" class="button outlined" aria-haspopup="dialog" onClick={opens("picker")}>
      <span class="visually-hidden">Function </span>
      {label}
      <span class="muted">of {count}</span>
      <Icon name="down" />
    </button>
  );
}

function VersionChoice() {
  const input = inspected.value;
  const chosen = options.value.v8 ?? "";
  // An override may be the very reason that nothing can be read, so it must stay within reach.
  if (!input && !chosen) return null;
  const { version, versions = [] } = input?.summary ?? {};
  return (
    <select
      class="quiet"
      aria-label="V8 version"
      title="The V8 release whose rules the passes follow"
      value={chosen}
      onChange={(event) => setOptions({ v8: event.currentTarget.value || undefined })}
    >
      <option value="">{chosen ? "V8 of the listing" : `V8 ${version}`}</option>
      <optgroup label="Override">
        {[...new Set([...versions, chosen])].filter(Boolean).map((known) => (
          <option key={known} value={known}>
            as V8 {known}
          </option>
        ))}
      </optgroup>
    </select>
  );
}
