interface ChoiceProps<T> {
  label: string;
  /** Undefined is the default, which `unset` describes. */
  value: T | undefined;
  unset: string;
  choices: readonly (readonly [T, string])[];
  onChange(value: T | undefined): void;
}

/** A menu for an option that may be left unset. A value that no longer fits stays visible. */
export function Choice<T>({ label, value, unset, choices, onChange }: ChoiceProps<T>) {
  const fits = value === undefined || choices.some(([choice]) => choice === value);
  const shown = fits ? choices : [...choices, [value, String(value)] as const];
  return (
    <label class="builder-choice">
      <span>{label}</span>
      <select
        value={String(value ?? "")}
        onChange={({ currentTarget }) => onChange(shown[currentTarget.selectedIndex - 1]?.[0])}
      >
        <option value="">{unset}</option>
        {shown.map(([choice, text]) => (
          <option key={text} value={String(choice)}>
            {text}
          </option>
        ))}
      </select>
    </label>
  );
}
