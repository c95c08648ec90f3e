/** Formulas and conditions, with registers under their variables' names. */

import type { LoopCondition } from "#engine";
import { useDoc } from "../model/index.ts";
import { classes } from "../ui/index.ts";

export type Notation = "formula" | "art";

/** A register, unless it is a property's name or inside a string. */
const REGISTER = /"[^"]*"|(?<![\w$.])([ar]\d+)(@\w+)?(?![\w$])/g;

/** Gives the function that writes a text's registers under their names. */
export function useNamed(): (text: string) => string {
  const { nameOf } = useDoc();
  return (text) =>
    text.replace(REGISTER, (whole, register?: string, place: string = "") => {
      const name = register && nameOf(register);
      // A variable called n would be read as the iteration.
      return name && name !== "n" ? `${name}${place}` : whole;
    });
}

interface FormulaProps {
  of: { formula: string; art: string | null };
  notation: Notation;
}

export function Formula({ of, notation }: FormulaProps) {
  const named = useNamed();
  const art = notation === "art" ? of.art : undefined;
  return <span class="loop-formula">{art ?? named(of.formula)}</span>;
}

export function Conditions({ conditions }: { conditions: LoopCondition[] }) {
  const named = useNamed();
  return (
    <span class="loop-conditions">
      {conditions.map(({ kind, text, holds }, index) => {
        const isGuard = kind === "guard";
        const continues = index > 0 && (conditions[index - 1]?.kind === "guard") === isGuard;
        return (
          <span key={text} class={classes("loop-condition", { broken: holds === false })}>
            {continues ? " and " : `${index > 0 ? ", " : ""}${isGuard ? "while" : "if"} `}
            {named(text)}
            {holds === false && " (false here)"}
          </span>
        );
      })}
    </span>
  );
}
