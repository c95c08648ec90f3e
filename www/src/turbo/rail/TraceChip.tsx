import type { NodeLink } from "#engine";
import { useDoc } from "../../model/index.ts";
import { selectionOf } from "../selection.ts";
import { traceOf } from "../state.ts";

/** A node of any phase. Choosing it goes there. */
export function TraceChip({ link }: { link: NodeLink }) {
  const doc = useDoc();
  const phase = traceOf(doc).summary.value?.phases[link.phase]?.shortName;
  const [name, ...words] = link.label.split(" ");
  return (
    <button
      type="button"
      class="chip node"
      title={`${link.label}, in ${phase}`}
      onClick={() => selectionOf(doc).goTo(link)}
    >
      <span class="chip-id">{name}</span> {words.join(" ")}
    </button>
  );
}
