import { useStep } from "../state/index.ts";
import { Panel, RegisterChip } from "../ui/index.ts";
import "./bindings.css";

const MOST_CHIPS = 64;

export function LivePanel() {
  const { value: step, error } = useStep("liveness");
  return (
    <Panel title="Live registers" aside={step && `@${step.offset}`}>
      {error && <p class="message">{error}</p>}
      {step && (
        <dl class="bindings">
          <LiveSet name="in" registers={step.liveIn} changed={step.changed} />
          <LiveSet name="out" registers={step.liveOut} changed={step.changed} />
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
