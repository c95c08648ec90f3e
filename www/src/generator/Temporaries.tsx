import type { GeneratorTemporary } from "#engine";
import { useDoc } from "../model/index.ts";
import { RegisterChip } from "../ui/index.ts";

export function Temporaries({ temporaries }: { temporaries: GeneratorTemporary[] }) {
  const { pointsAt } = useDoc();
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, and holds nothing else to focus.
    <section aria-label="Temporaries" class="generator-temporaries" tabIndex={0}>
      <h2 class="caption">Temporaries</h2>
      {temporaries.length === 0 && <p class="muted">None in use.</p>}
      <ul>
        {temporaries.map(({ register, owner, range, is_new }) => (
          <li key={register}>
            <RegisterChip register={register} changed={is_new} />{" "}
            <span {...pointsAt({ range })}>for {owner}</span>
          </li>
        ))}
      </ul>
    </section>
  );
}
