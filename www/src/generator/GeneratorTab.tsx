import { useLayoutEffect } from "preact/hooks";
import { useDoc, useStep } from "../model/index.ts";
import { Excerpt } from "./Excerpt.tsx";
import { Scopes } from "./Scopes.tsx";
import { Temporaries } from "./Temporaries.tsx";
import { Walk } from "./Walk.tsx";
import "./generator.css";

export function GeneratorTab() {
  const { inspected, visited } = useDoc();
  // The editor's text may be ahead of what was compiled.
  const source = inspected.value?.program.origin.text ?? "";
  const { value: step, error } = useStep("generator");
  useLayoutEffect(() => {
    visited.value = step?.range;
    return () => {
      visited.value = undefined;
    };
  }, [visited, step]);

  if (error) return <p class="message">{error}</p>;
  return (
    <div class="generator">
      <div class="generator-panes">
        <Excerpt source={source} range={step?.range} />
        <Walk source={source} />
        <section class="generator-state" aria-label="State of the generator">
          <Temporaries temporaries={step?.temporaries ?? []} />
          <Scopes scopes={step?.scopes ?? []} />
        </section>
      </div>
    </div>
  );
}
