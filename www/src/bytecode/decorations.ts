/** Colours, marks and annotations for the lines in view. The text itself is never changed. */

import type { EditorState, Line, Range } from "@codemirror/state";
import { Decoration, EditorView, ViewPlugin, type ViewUpdate } from "@codemirror/view";
import type { ListingRow } from "#engine";
import { type Mark, marksLine } from "../model/index.ts";
import { classes } from "../ui/index.ts";
import { OsrButton } from "./osr-button.ts";
import { drawnPart, sight } from "./sight.ts";
import { diagnostics, drawingChanged, emphasis, landingOn, offsetOn, structure } from "./state.ts";
import { includesRegister, type Token, tokensOf } from "./tokens.ts";

type Ranges = Range<Decoration>[];

const HIDDEN = Decoration.replace({});
/** Much less to draw, but no place for a caret. While the sight is limited, the editor has none. */
const UNSEEN = Decoration.mark({ attributes: { hidden: "" } });
const INDENT = Decoration.line({ class: "indented" });

class Drawing {
  shown = Decoration.none;
  hidden = Decoration.none;

  constructor(view: EditorView) {
    this.#draw(view);
  }

  update(update: ViewUpdate): void {
    if (update.docChanged || update.viewportChanged || drawingChanged(update))
      this.#draw(update.view);
  }

  #draw(view: EditorView): void {
    const [{ state }, { from, to }] = [view, drawnPart(view)];
    const shown: Ranges = [];
    const hidden: Ranges = [];
    const [first, last] = [state.doc.lineAt(from), state.doc.lineAt(to)];
    for (let number = first.number; number <= last.number; number++) {
      const line = state.doc.line(number);
      shown.push(...lineMarks(line, state), ...problemMarks(line, state));
      markTokens(line, state, shown, hidden);
    }
    this.shown = Decoration.set([...shown, ...hidden], true);
    this.hidden = Decoration.set(hidden, true);
  }
}

export const decorations = ViewPlugin.fromClass(Drawing, {
  decorations: ({ shown }) => shown,
  provide: (plugin) =>
    EditorView.atomicRanges.of((view) => view.plugin(plugin)?.hidden ?? Decoration.none),
});

function lineMarks({ number, from, to }: Line, state: EditorState): Ranges {
  const { hover, selection, osr, output } = state.field(emphasis.field);
  const row = state.field(structure.field).byLine.get(number);
  const dropped = row !== undefined && output?.has(number) === false;
  const [hovered, selected] = [marksLine(hover, number), marksLine(selection, number)];
  const look = classes("", { hovered, selected, dropped });
  const marks = look ? [Decoration.line({ class: look }).range(from)] : [];
  if (row?.opcode !== "JumpLoop") return marks;
  const widget = new OsrButton(number, offsetOn(state, number) ?? row.offset, osr === number);
  return [...marks, Decoration.widget({ widget, side: 1 }).range(to)];
}

function problemMarks(line: Line, state: EditorState): Ranges {
  const here = state.field(diagnostics.field).filter((it) => it.line === line.number);
  return here.flatMap(({ severity, column, endColumn, message }) => {
    const from = Math.min(line.from + column - 1, line.to);
    const to = endColumn > column ? Math.min(line.from + endColumn - 1, line.to) : line.to;
    if (severity === "note" || from === to) return [];
    const mark = Decoration.mark({
      class: `underline ${severity}`,
      attributes: { title: message },
    });
    return [mark.range(from, to), Decoration.line({ class: `has-${severity}` }).range(line.from)];
  });
}

function markTokens(line: Line, state: EditorState, shown: Ranges, hidden: Ranges): void {
  const { hover, selection, names, raw } = state.field(emphasis.field);
  const row = state.field(structure.field).byLine.get(line.number);
  const tokens = tokensOf(line.text);
  const notes = annotations(line, tokens, row, state);
  for (const token of tokens) {
    const [from, to] = [line.from + token.from, line.from + token.to];
    if (!raw && (token.kind === "columns" || token.kind === "address")) {
      hidden.push((state.field(sight) ? UNSEEN : HIDDEN).range(from, to));
      if (token.kind === "columns") shown.push(INDENT.range(line.from));
      continue;
    }
    const { register } = token;
    const marks = (mark: Mark) => marksRegister(mark, token, row);
    const note = (register && names[register]) || notes.get(token);
    const attributes = {
      ...(register && { "data-register": register }),
      ...(note && { "data-note": note }),
    };
    const flags = { hovered: marks(hover), selected: marks(selection) };
    shown.push(
      Decoration.mark({ class: classes(`token-${token.kind}`, flags), attributes }).range(from, to),
    );
  }
}

/** A register inside a list marks the list's ends. */
function marksRegister({ register }: Mark, token: Token, row: ListingRow | undefined): boolean {
  if (register === undefined || token.register === undefined) return false;
  const isItsList = (operand: string) =>
    operand.split("-").includes(token.register ?? "") && includesRegister(operand, register);
  return (
    token.register === register || [...(row?.reads ?? []), ...(row?.writes ?? [])].some(isItsList)
  );
}

/** What the text leaves unsaid: a constant's value, or the offset that a jump lands on. */
function annotations(line: Line, tokens: Token[], row: ListingRow | undefined, state: EditorState) {
  const notes = new Map<Token, string>();
  const index = tokens.find(({ kind, text }) => kind === "number" && /^[[#U@]/.test(text));
  const isByValue = tokens.some(({ kind }) => kind === "string" || kind === "object");
  if (index && row?.value && !isByValue && !/^\s*LdaConstant\s+[^[]/.test(line.text))
    notes.set(index, row.value);

  const [target] = row?.opcode.startsWith("Jump") ? row.targets : [];
  const offset = target === undefined ? undefined : landingOn(state, target);
  const written = /@\s*(\d+)\)?\s*(?:$|[,;/←→])/.exec(line.text.slice(tokens[0]?.to))?.[1];
  const last = tokens.findLast(({ kind }) => kind === "number");
  const isByLabel = tokens.some(({ kind, text }) => kind === "label" && !text.endsWith(":"));
  if (last && offset !== undefined && !isByLabel && written !== String(offset))
    notes.set(last, `→ ${offset}`);
  return notes;
}
