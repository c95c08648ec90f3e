import { useDoc } from "../../model/index.ts";
import { partsOf, type RailPart } from "../../model/registry.ts";
import { Guard } from "../../ui/index.ts";

interface PartsProps {
  slot: "panels" | "editors" | "actions" | "stepActions" | "strips";
  /** Only the parts whose order is at least this, and less than that. */
  from?: number;
  to?: number;
  only?(part: RailPart): boolean;
}

/** What the features have put into one place of the frame. */
export function Parts({ slot, from = -Infinity, to = Infinity, only = () => true }: PartsProps) {
  const parts = partsOf(slot, useDoc()).filter(({ order }) => from <= order && order < to);
  return (
    <>
      {parts.filter(only).map(({ order, View }) => (
        <Guard key={order}>
          <View />
        </Guard>
      ))}
    </>
  );
}
