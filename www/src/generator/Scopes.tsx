/** The scopes around the step, from the inside out, with where each variable lives and why. */

import { useLayoutEffect, useRef } from "preact/hooks";
import type { GeneratorScope, GeneratorVariable } from "#engine";
import { useDoc } from "../model/index.ts";
import { classes, revealInPane } from "../ui/index.ts";

export function Scopes({ scopes }: { scopes: GeneratorScope[] }) {
  const scroller = useRef<HTMLElement>(null);
  useLayoutEffect(() => revealInPane(scroller.current?.querySelector(".current")), [scopes]);

  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, and holds nothing else to focus.
    <section ref={scroller} class="generator-scopes" aria-label="Scopes" tabIndex={0}>
      <h2 class="caption">Scopes</h2>
      {scopes.map(({ title, has_context, is_outer, variables, omitted }, index) => (
        <div key={scopes.length - index} class={classes("generator-scope", { outer: is_outer })}>
          <h3>
            {title}
            {has_context && <span class="muted"> · has a context</span>}
          </h3>
          <ul>
            {variables.map((variable, at) => (
              <Variable key={at} variable={variable} />
            ))}
          </ul>
          {omitted > 0 && <p class="muted">And {omitted} more.</p>}
        </div>
      ))}
    </section>
  );
}

function Variable({ variable }: { variable: GeneratorVariable }) {
  const { name, home, is_register, reason, range, is_current } = variable;
  const mark = { ...(range && { range }), ...(is_register && { register: home }) };
  return (
    <li class={classes("generator-variable", { current: is_current })} {...useDoc().pointsAt(mark)}>
      <b class="code">{name}</b> <span class="generator-home code">{home}</span>{" "}
      <span class="muted">{reason}</span>
    </li>
  );
}
