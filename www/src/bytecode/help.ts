/** Hover cards and completion, both from the engine's opcode table. */

import {
  acceptCompletion,
  autocompletion,
  type CompletionContext,
  type CompletionResult,
} from "@codemirror/autocomplete";
import { type EditorState, Prec } from "@codemirror/state";
import {
  activateHover,
  closeHoverTooltips,
  type EditorView,
  hasHoverTooltips,
  hoverTooltip,
  keymap,
  type Tooltip,
  tooltips,
} from "@codemirror/view";
import type { BytecodeCard } from "#engine";
import { callEngine } from "../engine/index.ts";
import { owner } from "../ui/editor/basics.ts";
import { cardOf } from "./card.tsx";
import { structure } from "./state.ts";
import { baseMnemonic, tokensOf } from "./tokens.ts";

const cardsByVersion = new Map<string | undefined, BytecodeCard[]>();

/** Half-typed text has no version, and keeps that of the last good one. */
async function cards(state: EditorState): Promise<BytecodeCard[]> {
  const wanted = state.facet(owner).inspected.peek()?.summary.version;
  const found = cardsByVersion.get(wanted) ?? (await callEngine("bytecodeCards", [wanted]));
  cardsByVersion.set(wanted, found);
  return found;
}

function mnemonicOn(view: { state: EditorState }, position: number) {
  const line = view.state.doc.lineAt(position);
  const token = tokensOf(line.text).find(({ kind }) => kind === "mnemonic");
  return (
    token && {
      text: token.text,
      from: line.from + token.from,
      to: line.from + token.to,
      line: line.number,
    }
  );
}

async function explain(view: EditorView, position: number): Promise<Tooltip | null> {
  const word = mnemonicOn(view, position);
  if (!word || position < word.from || position > word.to) return null;
  const card = (await cards(view.state)).find(
    ({ mnemonic }) => mnemonic === baseMnemonic(word.text),
  );
  const row = view.state.field(structure.field).byLine.get(word.line);
  if (!card) return null;
  return { pos: word.from, end: word.to, create: () => ({ dom: cardOf(card, word.text, row) }) };
}

function explainAtCaret(view: EditorView): boolean {
  const word = mnemonicOn(view, view.state.selection.main.head);
  if (word) activateHover(view, word.from, 1);
  return true;
}

function closeCard(view: EditorView): boolean {
  if (!hasHoverTooltips(view.state)) return false;
  view.dispatch({ effects: closeHoverTooltips });
  return true;
}

async function complete(context: CompletionContext): Promise<CompletionResult | null> {
  const word = mnemonicOn(context, context.pos);
  const isInWord = word && word.from < context.pos && context.pos <= word.to;
  if (!isInWord && (word || !context.explicit)) return null;
  const options = (await cards(context.state))
    .filter(({ isCurrent }) => isCurrent)
    .map((card) => ({
      label: card.mnemonic,
      detail: card.operands.map(({ example }) => example).join(", "),
      info: () => cardOf(card, card.mnemonic, undefined),
    }));
  // A finished word needs no list, which would take the Enter that ends its line.
  const isFinished = options.some(({ label }) => label === baseMnemonic(word?.text ?? ""));
  if (isFinished && !context.explicit) return null;
  return { from: word?.from ?? context.pos, to: word?.to ?? context.pos, options };
}

export const help = [
  tooltips({ parent: document.body }),
  hoverTooltip(explain, { hideOnChange: true, hoverTime: 400 }),
  autocompletion({ override: [complete], icons: false }),
  Prec.high(
    keymap.of([
      { key: "F1", run: explainAtCaret },
      { key: "Escape", run: closeCard },
      { key: "Tab", run: acceptCompletion },
    ]),
  ),
];
