/** The graph as textbook SSA. Ids are the builder's; a node has only the edges that its row shows. */

import type { PlainGraph } from "#engine";
import { Nodes } from "../model/nodes.ts";
import { once, Table } from "../model/table.ts";

const LOOKS = ["words", "definition", "operand", "constant", "remark"] as const;

export interface Piece {
  text: string;
  look: (typeof LOOKS)[number];
  /** The operand that it names, or else the node that it helps to word. */
  node: number;
  step: number;
  /** For a join or a φ, the input that it arrives with; else -1. */
  input: number;
}

export class PlainNodes extends Nodes {
  readonly #texts: string[];
  readonly #rows;
  readonly #pieces;
  readonly #firstPiece: Int32Array;

  constructor({ graph, text, rows, pieces }: PlainGraph) {
    super(graph);
    this.#texts = text.split("\n");
    this.#rows = new Table(rows, ["pieces", "value", "foldedInto"]);
    this.#pieces = new Table(pieces, ["look", "node", "step", "input"]);
    this.#firstPiece = this.#rows.runningTotals("pieces");
  }

  /** What a node's row has at a step. */
  pieces(id: number, step = Infinity): Piece[] {
    const first = this.#firstPiece[id] ?? 0;
    const all = (this.#texts[id] ?? "").split("\t", this.#rows.get(id, "pieces"));
    return all
      .map((text, at) => ({
        text,
        look: LOOKS[this.#pieces.get(first + at, "look")] ?? "words",
        node: this.#pieces.get(first + at, "node"),
        step: this.#pieces.get(first + at, "step"),
        input: this.#pieces.get(first + at, "input"),
      }))
      .filter((piece) => piece.step <= step);
  }

  override finishedAt(id: number): number {
    return this.pieces(id).reduce((last, { step }) => Math.max(last, step), this.get(id).step);
  }

  text(id: number, step = Infinity): string {
    return this.pieces(id, step)
      .map(({ text }) => text)
      .join("");
  }

  /** False for V8's bookkeeping. */
  isWorded(id: number): boolean {
    return this.#rows.get(id, "pieces") > 0 || this.get(id).inline;
  }

  /** A temporary has its row only until the next one takes it in. */
  ownsRow(id: number, step: number): boolean {
    const user = this.#rows.get(id, "foldedInto");
    return user < 0 || this.get(user).step > step;
  }

  /** A node, and those written inside its row. */
  inRow(id: number): number[] {
    const folded = this.inputs(id).find(({ kind, written }) => kind === "value" && !written);
    return folded ? [id, ...this.inRow(folded.source)] : [id];
  }

  /** The node itself, unless it only passes a value on. */
  valueAt(id: number): number {
    return this.#rows.get(id, "value");
  }

  /** A φ's operands are left out, since some may not be built yet. */
  override label(id: number): string {
    if (!this.isWorded(id)) return super.label(id);
    if (this.get(id).family === "phi") return "= φ(…)";
    const pieces = this.pieces(id, 0).filter(
      ({ look }) => !["definition", "remark"].includes(look),
    );
    return pieces
      .map(({ text }) => text)
      .join("")
      .trimStart();
  }

  /** A name's definitions first, and then any row with the text. `s1` finds s₁, and `phi` finds φ. */
  override search(query: string): number[] {
    const wanted = typed(query.trim());
    if (!wanted) return [];
    const ids = Array.from({ length: this.count }, (_, id) => id);
    const isNamed = (id: number) => {
      const { name } = this.get(id);
      return [typed(name), typed(name.replace(/[₀-₉]+$/, "")), `n${id}`].includes(wanted);
    };
    const isRow = (id: number) => this.#rows.get(id, "pieces") > 0 && this.ownsRow(id, Infinity);
    const named = ids.filter((id) => this.isWorded(id) && isNamed(id));
    const written = ids.filter((id) => isRow(id) && typed(this.text(id)).includes(wanted));
    // These know V8's operators, and the part of a long name that a row cuts.
    const others = wanted.length > 2 ? super.search(query).filter(isRow) : [];
    return [...new Set([...named, ...written, ...others])];
  }
}

export const plainNodesOf = once((data: PlainGraph) => new PlainNodes(data));

/** As a keyboard gives it. */
function typed(text: string): string {
  return text.normalize("NFKC").toLowerCase().replaceAll("φ", "phi");
}
