import icon from "../../../icon.svg";
import { type Doc, registerKeys, showDialog, useDoc } from "../../model/index.ts";
import { partsOf } from "../../model/registry.ts";
import { DialogButton, IconButton, lazy } from "../../ui/index.ts";
import { copyLink } from "../clipboard.ts";
import { toggleTheme } from "../theme.ts";
import { Parts } from "./Parts.tsx";
import { VersionChoice } from "./VersionChoice.tsx";

const dialogOf = (title: "Open" | "Export" | "Share" | "Help") => ({
  title,
  name: title.toLowerCase(),
  Body: lazy(async () => (await import("../dialogs/index.ts"))[title]),
});
const [OPEN, EXPORT] = [dialogOf("Open"), dialogOf("Export")];
const [SHARE, HELP] = [dialogOf("Share"), dialogOf("Help")];

/** Actions from these orders on follow the version, and go at the right. */
const AFTER_VERSION = 50;
const RIGHT = 100;

function share(doc: Doc): void {
  copyLink(doc);
  showDialog(SHARE);
}

registerKeys("Page", [
  { keys: ["o"], does: "Open", run: () => showDialog(OPEN) },
  { keys: ["s"], does: "Share", run: (_, doc) => share(doc) },
  { keys: ["x"], does: "Export", run: () => showDialog(EXPORT) },
  { keys: ["t"], does: "Light or dark", run: toggleTheme },
  { keys: ["?"], does: "This help", run: () => showDialog(HELP) },
  {
    keys: ["Escape"],
    does: "Clear the selection",
    run: (_, { selection }) => {
      selection.value = {};
    },
  },
]);

export function Header() {
  const doc = useDoc();
  // Another layout names its own functions, if it has any.
  const hasPanes = partsOf("layouts", doc).length === 0;
  return (
    <header class="header">
      <h1>
        <img src={icon} alt="" width="18" height="18" />
        <span>Borescope</span>
      </h1>
      <Parts slot="actions" to={0} />
      <DialogButton dialog={OPEN} />
      {hasPanes && (
        <div class="subject">
          <Parts slot="actions" from={0} to={AFTER_VERSION} />
          <VersionChoice />
          <Parts slot="actions" from={AFTER_VERSION} to={RIGHT} />
        </div>
      )}
      <span class="spacer" />
      <Parts key={doc.id} slot="actions" from={RIGHT} />
      <DialogButton dialog={EXPORT} />
      <button
        type="button"
        class="button primary"
        aria-haspopup="dialog"
        onClick={() => share(doc)}
      >
        Share
      </button>
      <div class="utilities">
        <IconButton icon="theme" label="Light or dark" onClick={toggleTheme} />
        <IconButton icon="help" label="Help" onClick={() => showDialog(HELP)} />
      </div>
    </header>
  );
}
