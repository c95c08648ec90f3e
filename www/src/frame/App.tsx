import "./frame.css";
import { InputPane } from "./InputPane.tsx";
import { Rail } from "./Rail.tsx";
import { Splitter } from "./Splitter.tsx";
import { StepBar } from "./StepBar.tsx";
import { TabPane } from "./TabPane.tsx";

export function App() {
  return (
    <div class="app">
      <main class="panes">
        <InputPane />
        <Splitter label="Width of the bytecode" property="--input-width" sizes="before" />
        <TabPane />
        <Splitter label="Width of the rail" property="--rail-width" sizes="after" />
        <Rail />
      </main>
      <StepBar />
    </div>
  );
}
