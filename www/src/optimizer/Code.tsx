import type { OptimizerCode } from "#engine";

/** One instruction with its offset, or the space for one. */
export function Code({ code }: { code: OptimizerCode | undefined }) {
  return (
    <span class="optimizer-code code">
      <span class="optimizer-offset">{code?.offset}</span> <span>{code?.text}</span>
    </span>
  );
}
