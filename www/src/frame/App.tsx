import "./frame.css";
import "./header.css";
import "./compact.css";
import { Dialogs } from "../dialogs/Dialogs.tsx";
import { dragging } from "../input/files.ts";
import { embedded } from "../state/embed.ts";
import { classes } from "../ui/classes.ts";
import { Header } from "./Header.tsx";
import { InputPane } from "./InputPane.tsx";
import { Notes } from "./Notes.tsx";
import { NoticeBar } from "./NoticeBar.tsx";
import { Progress } from "./Progress.tsx";
import { Rail } from "./Rail.tsx";
import { Splitter } from "./Splitter.tsx";
import { StepBar } from "./StepBar.tsx";
import { TabPane } from "./TabPane.tsx";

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
      <Dialogs />
      <DropHint />
    </div>
  );
}

function DropHint() {
  if (!dragging.value) return null;
  return <div class="drop-hint">Drop a listing, a JavaScript file or a turbo-*.json</div>;
}
