/** What V8's builder knows and a listing does not show: feedback, OSR, and two facts of the heap. */

import { useQuery } from "../../../model/index.ts";
import { Panel } from "../../../ui/index.ts";
import { Assumptions } from "./Assumptions.tsx";
import { Entry } from "./Entry.tsx";
import { Feedback } from "./Feedback.tsx";
import "./builder.css";

export function BuilderPanel() {
  const settings = useQuery("builderSettings", [], { anyInput: true }).value;
  if (!settings) return null;
  return (
    <Panel title="Graph builder">
      <div class="builder">
        <Feedback recorded={settings.hasRecordedFeedback} />
        <Entry backEdges={settings.backEdges} />
        <Assumptions settings={settings} />
      </div>
    </Panel>
  );
}
