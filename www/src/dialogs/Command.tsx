import { source } from "../state/document.ts";
import { inspected } from "../state/inspected.ts";
import { CopyField } from "./CopyField.tsx";

/** What a static copy offers in place of a compiler. */
export function Command() {
  const name = source.value ? (inspected.value?.summary.name ?? "") : "";
  // Only a plain word goes into a command: the name comes from a listing or a link.
  const filter = /^\w{1,80}$/.test(name) ? name : "f";
  const flags = `--no-lazy --no-ignition-reo --print-bytecode --print-bytecode-filter=${filter}`;
  return (
    <>
      <p>
        This copy of the page has no V8 to ask. Save your script as <code>app.js</code>, run this,
        and paste the output anywhere on the page. It runs the script, and prints the function named{" "}
        <code>{filter}</code>.
      </p>
      <CopyField label="Command for Node" text={`node ${flags} - < app.js`} />
      <p>With Borescope installed, this compiles without running, and follows as you type:</p>
      <CopyField label="Command for Borescope" text="borescope app.js" />
    </>
  );
}
