import "./frame.css";
import "./header.css";
import "./compact.css";
import "./embedded.css";
import { dialog } from "../../model/dialog.ts";
import { DocContext, desk, useDoc } from "../../model/index.ts";
import { partsOf, type RailPart } from "../../model/registry.ts";
import { classes, Guard, lazy, Splitter } from "../../ui/index.ts";
import { embedded } from "../embed.ts";
import { dragging } from "../opening/transfers.ts";
import { Header } from "./Header.tsx";
import { NoticeBar } from "./NoticeBar.tsx";
import { Parts } from "./Parts.tsx";
import { Progress } from "./Progress.tsx";
import { isRailAway } from "./room.ts";
import { StepBar } from "./StepBar.tsx";
import { TabPane } from "./TabPane.tsx";

const Modal = lazy(async () => (await import("../dialogs/Modal.tsx")).Modal);

export function App() {
  const doc = desk.current.value;
  return (
    <div class={classes("app", { embedded })}>
      <DocContext.Provider value={doc}>
        {/* Drawn above the step bar, but first for the keyboard, since a lesson starts there. */}
        <div class="strips">{doc && <Parts key={doc.id} slot="strips" />}</div>
        {doc && !embedded && <Header />}
        <NoticeBar />
        {doc && <Workspace key={doc.id} />}
      </DocContext.Provider>
      <Progress />
      <DropHint />
    </div>
  );
}

function Workspace() {
  return (
    <>
      <Panes />
      <StepBar />
      <OpenDialog />
    </>
  );
}

function Panes() {
  const doc = useDoc();
  const [layout] = partsOf("layouts", doc);
  if (layout) {
    return (
      <main class="panes">
        <Guard>
          <layout.View />
        </Guard>
      </main>
    );
  }
  const isDocked = ({ explains }: RailPart) => isRailAway.value && explains === doc.tab.value;
  return (
    <main class="panes">
      <div class="input-pane">
        <Parts slot="editors" />
      </div>
      <Splitter label="Width of the bytecode" property="--input-width" sizes="before" />
      <TabPane>
        <div class="docked">
          <Parts slot="panels" only={isDocked} />
        </div>
      </TabPane>
      <Splitter label="Width of the rail" property="--rail-width" sizes="after" />
      <section class="rail" aria-label="State at the cursor">
        <Parts slot="panels" only={(part) => !isDocked(part)} />
      </section>
    </main>
  );
}

function OpenDialog() {
  const [shown, doc] = [dialog.value, useDoc()];
  return (
    <DocContext.Provider value={shown?.doc ?? doc}>
      {shown && <Modal key={shown.title} />}
    </DocContext.Provider>
  );
}

function DropHint() {
  return dragging.value ? <div class="drop-hint">Drop to open</div> : null;
}
