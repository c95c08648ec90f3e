/** Turns one result's offsets and registers into anchors in the text, and anchors back into them. */

import type { Anchor } from "../../../../link/scene.ts";
import { type Edit, moveAnchor, movePosition } from "./edits.ts";

/** What an offset counts in: the optimizer's input, or the function that the later passes read. */
export type Space = "input" | "subject";

export interface Inventory {
  text: string;
  /** `at` is the character that an instruction holds on to. */
  input: { offset: number; opcode: string; at: number }[];
  /** In order, each with the index in `input` of the instruction that gave it. */
  subject: { offset: number; origin?: number }[];
  /** Where the function starts in its script, or -1 for the top level. A listing has none. */
  start?: number;
  variables: { register: string; at: number }[];
}

/** No edit brings it back. */
export const NOWHERE: Anchor = { at: 0, cut: 2 ** 30, opcode: "", nth: 0, quote: "", column: 0 };

const QUOTE_REACH = 40;
const WORD = /^[\p{ID_Continue}$]+$/u;

/** Editing an operand can make the generator choose another form of the same operation. */
function familyOf(opcode: string): string {
  if (/^Lda(Zero|Smi|Constant)$/.test(opcode)) return "LdaConstant";
  if (/^Call(Property|UndefinedReceiver|AnyReceiver)/.test(opcode)) return "Call";
  return opcode.replace(/Smi$|ToBoolean|NoCell$/, "");
}

export class Landmarks {
  readonly #inventory: Inventory;
  /** From the inventory's text to the one that anchors count in. */
  readonly #edits: readonly Edit[];

  constructor(inventory: Inventory, edits: readonly Edit[] = []) {
    this.#inventory = inventory;
    this.#edits = edits;
  }

  after(edits: readonly Edit[]): Landmarks {
    return new Landmarks(this.#inventory, [...this.#edits, ...edits]);
  }

  /** A step at no instruction is anchored to its function, and in a listing needs no anchor. */
  anchorOf(space: Space, offset: number): Anchor | undefined {
    const { input, subject, start } = this.#inventory;
    if (offset < 0) return start === undefined ? undefined : this.#anchor(start, {});
    const isAtOffset = (it: { offset: number }) => it.offset === offset;
    const row = space === "subject" ? subject.findIndex(isAtOffset) : -1;
    const index = space === "input" ? input.findIndex(isAtOffset) : (subject[row]?.origin ?? -1);
    const found = input[index];
    if (!found) return NOWHERE;

    const { at, opcode } = found;
    const nth = this.#like(opcode, (other) => other === at).indexOf(index);
    const early = row < 0 ? 0 : subject.findLastIndex(({ origin }) => origin === index) - row;
    return this.#anchor(at, { opcode, nth, early: early || undefined });
  }

  offsetOf(space: Space, anchor: Anchor): number | undefined {
    const { input, subject } = this.#inventory;
    if (!anchor.opcode) return this.#isAtStart(anchor) ? -1 : undefined;
    const index = this.#indexOf(anchor);
    if (index === undefined) return undefined;
    if (space === "input") return input[index]?.offset;
    return subject.filter(({ origin }) => origin === index).at(-1 - (anchor.early ?? 0))?.offset;
  }

  /** A register that holds no variable is named within its function, by its number. */
  anchorOfRegister(register: string): Anchor | undefined {
    const { variables, start } = this.#inventory;
    const variable = variables.find((it) => it.register === register);
    if (!variable)
      return start === undefined ? undefined : this.#anchor(start, { opcode: register });
    const nth = variables.filter(({ at }) => at === variable.at).indexOf(variable);
    return this.#anchor(variable.at, { nth });
  }

  registerOf(anchor: Anchor): string | undefined {
    const { variables } = this.#inventory;
    const register = anchor.opcode;
    if (!register)
      return variables.filter(({ at }) => this.#isAt(at, anchor))[anchor.nth]?.register;
    const isTaken = variables.some((it) => it.register === register);
    return !isTaken && this.#isAtStart(anchor) ? register : undefined;
  }

  /** Whether the optimizer's input has the instruction, whatever became of it. */
  hasInput(anchor: Anchor): boolean {
    return this.#indexOf(anchor) !== undefined;
  }

  #indexOf(anchor: Anchor): number | undefined {
    return this.#like(anchor.opcode, (at) => this.#isAt(at, anchor))[anchor.nth];
  }

  /** Letters typed in front of a name leave its anchor inside it. */
  #isAt(at: number, anchor: Anchor): boolean {
    const depth = anchor.at - movePosition(at, this.#edits);
    if (anchor.cut !== undefined || depth < 0 || depth > QUOTE_REACH) return false;
    return depth === 0 || (at >= 0 && WORD.test(this.#inventory.text.slice(at, at + depth + 1)));
  }

  #isAtStart(anchor: Anchor): boolean {
    const { start } = this.#inventory;
    return start === undefined || this.#isAt(start, anchor);
  }

  /** The indexes of the instructions at a place that do the same as `opcode`. */
  #like(opcode: string, isHere: (at: number) => boolean): number[] {
    const family = familyOf(opcode);
    return this.#inventory.input.flatMap((it, index) =>
      isHere(it.at) && familyOf(it.opcode) === family ? index : [],
    );
  }

  #anchor(at: number, what: Partial<Anchor>): Anchor {
    const text = at < 0 ? "" : this.#inventory.text;
    const lead = text.slice(Math.max(0, at - QUOTE_REACH), at);
    const before = lead.slice(lead.lastIndexOf("\n") + 1).trimStart();
    const after = text.slice(at, at + QUOTE_REACH).replace(/\r?\n.*/s, "");
    const anchor = {
      at,
      opcode: "",
      nth: 0,
      ...what,
      quote: before + after,
      column: before.length,
    };
    return moveAnchor(anchor, this.#edits);
  }
}
