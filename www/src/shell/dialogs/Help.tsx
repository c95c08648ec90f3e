import { type Shortcut, shortcuts } from "../../model/keys.ts";

const KEY_LABELS: Record<string, string> = {
  ArrowLeft: "←",
  ArrowRight: "→",
  ArrowUp: "↑",
  ArrowDown: "↓",
  Escape: "Esc",
  " ": "Space",
};

const LEGEND = [
  { look: "register", sample: "r0", means: "A register; acc is the accumulator" },
  { look: "node", sample: "n12", means: "A node of the graph" },
  { look: "register changed", sample: "r0", means: "Changed by this step" },
  { look: "register dim", sample: "r0", means: "Dead, or not materialized" },
  { look: "register hovered", sample: "r0", means: "Pointed at, here or in another view" },
  { look: "register selected", sample: "r0", means: "Selected, in every view" },
];

export function Help() {
  const groups = Object.entries<Shortcut[]>({ Steps: [], Page: [], ...shortcuts.value });
  return (
    <>
      <p>
        One cursor on the bytecode drives everything. Each tab steps through one pass, and the rail
        shows what the others hold at the same line.
      </p>
      <div class="columns">
        {groups.map(([group, list]) => (
          <section key={group}>
            <h3 class="caption">{group}</h3>
            <dl>
              {list.map(({ keys, label, does }) => (
                <div key={does}>
                  <dt>
                    {(label ? [label] : keys).map((key) => (
                      <kbd key={key}>{KEY_LABELS[key] ?? key}</kbd>
                    ))}
                  </dt>
                  <dd>{does}</dd>
                </div>
              ))}
            </dl>
          </section>
        ))}
        <section>
          <h3 class="caption">Legend</h3>
          <dl>
            {LEGEND.map(({ look, sample, means }) => (
              <div key={look}>
                <dt>
                  <span class={`chip ${look}`}>{sample}</span>
                </dt>
                <dd>{means}</dd>
              </div>
            ))}
          </dl>
        </section>
      </div>
    </>
  );
}
