import { useDoc } from "../../model/index.ts";
import { partsOf } from "../../model/registry.ts";
import { Guard } from "../../ui/index.ts";

interface PartsProps {
  slot: "panels" | "editors" | "actions" | "stepActions" | "strips";
  /** Only the parts whose order is at least this, and less than that. */
  from?: number;
  to?: number;
}

/** What the features have put into one place of the frame. */
export function Parts({ slot, from = -Infinity, to = Infinity }: PartsProps) {
  const parts = partsOf(slot, useDoc()).filter(({ order }) => from <= order && order < to);
  return (
    <>
      {parts.map(({ order, View }) => (
        <Guard key={order}>
          <View />
        </Guard>
      ))}
    </>
  );
}
