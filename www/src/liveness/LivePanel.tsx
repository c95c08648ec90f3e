import { useDoc, useStep } from "../model/index.ts";
import { Panel, RegisterChip } from "../ui/index.ts";
import "../ui/bindings.css";

const MOST_CHIPS = 64;

export function LivePanel() {
  const { value: step, error } = useStep("liveness");
  const { cursorLine, inspected, stepAt } = useDoc();
  // The cursor's line may have given no instruction, and then nothing changes across it.
  const line = inspected.value?.timelines.liveness?.lines[stepAt("liveness") ?? 0];
  const isBefore = (line ?? 0) > cursorLine.value;
  return (
    <Panel title="Live registers" aside={step && `${isBefore ? "before " : ""}@${step.offset}`}>
      {error && <p class="message">{error}</p>}
      {step && (
        <dl class="bindings">
          <LiveSet name="in" registers={step.liveIn} changed={step.changed} />
          {!isBefore && <LiveSet name="out" registers={step.liveOut} changed={step.changed} />}
        </dl>
      )}
    </Panel>
  );
}

interface LiveSetProps {
  name: string;
  registers: readonly string[];
  changed: readonly string[];
}

function LiveSet({ name, registers, changed }: LiveSetProps) {
  return (
    <div data-set={name}>
      <dt class="muted">{name}</dt>
      <dd>
        {registers.slice(0, MOST_CHIPS).map((register) => (
          <RegisterChip key={register} register={register} changed={changed.includes(register)} />
        ))}
        {registers.length > MOST_CHIPS && (
          <span class="muted">and {registers.length - MOST_CHIPS} more</span>
        )}
        {registers.length === 0 && <span class="muted">none</span>}
      </dd>
    </div>
  );
}
