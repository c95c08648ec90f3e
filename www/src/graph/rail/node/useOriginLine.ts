import type { Signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import type { Mark } from "../../../model/index.ts";
import type { Nodes } from "../../model/nodes.ts";

/** Whatever marks a node also marks the bytecode that made it, without having to know which. */
export function useOriginLine(signal: Signal<Mark>, nodes: Nodes | undefined): void {
  const mark = signal.value;
  useEffect(() => {
    if (mark.node === undefined || mark.line !== undefined || signal.peek() !== mark) return;
    const line = nodes?.get(mark.node).line;
    if (line) signal.value = { ...mark, line };
  }, [mark, nodes]);
}
