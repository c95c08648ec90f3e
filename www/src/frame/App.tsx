import "./frame.css";
import "./header.css";
import "./compact.css";
import { dragging } from "../input/files.ts";
import { dialog } from "../state/dialog.ts";
import { embedded } from "../state/embed.ts";
import { classes } from "../ui/classes.ts";
import { lazy } from "../ui/lazy.tsx";
import { Header } from "./Header.tsx";
import { InputPane } from "./InputPane.tsx";
import { Notes } from "./Notes.tsx";
import { NoticeBar } from "./NoticeBar.tsx";
import { Progress } from "./Progress.tsx";
import { Rail } from "./Rail.tsx";
import { Splitter } from "./Splitter.tsx";
import { StepBar } from "./StepBar.tsx";
import { TabPane } from "./TabPane.tsx";

const Dialogs = lazy(async () => (await import("../dialogs/Dialogs.tsx")).Dialogs);

export function App() {
  return (
    <div class={classes("app", { embedded })}>
      {!embedded && <Header />}
      <NoticeBar />
      <main class="panes">
        <InputPane />
        <Splitter label="Width of the bytecode" property="--input-width" sizes="before" />
        <TabPane />
        <Splitter label="Width of the rail" property="--rail-width" sizes="after" />
        <Rail />
        <Progress />
      </main>
      <Notes />
      <StepBar />
      <Overlays />
    </div>
  );
}

function Overlays() {
  return (
    <>
      {dialog.value && <Dialogs />}
      {dragging.value && (
        <div class="drop-hint">Drop a listing, a JavaScript file or a turbo-*.json</div>
      )}
    </>
  );
}
