/** Turns one result's offsets and registers into anchors in the text, and anchors back into them. */

import type { Anchor } from "../../../../link/scene.ts";
import { type Edit, moveAnchor, movePosition } from "./edits.ts";

/** What an offset counts in: the optimizer's input, or the function that the later passes read. */
export type Space = "input" | "subject";

export interface Landmark {
  offset: number;
  opcode: string;
  /** Its source position; in a listing, where its mnemonic is. */
  at: number | undefined;
  isStatement: boolean;
}

export interface Inventory {
  text: string;
  input: Landmark[];
  /** In order, each with the index in `input` of the instruction that gave it. */
  subject: { offset: number; origin: number }[];
  /** Where the function starts in its script. A listing holds one function, and has none. */
  start?: number;
  variables: { register: string; at: number }[];
}

const QUOTE_REACH = 40;

/** Editing an operand can make the generator choose another form of the same operation. */
function familyOf(opcode: string): string {
  if (/^Lda(Zero|Smi|Constant)$/.test(opcode)) return "LdaConstant";
  return opcode.replace(
    /Smi$|ToBoolean|^(Call)(?:Property|UndefinedReceiver|AnyReceiver)\d?$/,
    "$1",
  );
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

  /** Undefined where the number needs no anchor, or stands for nothing. */
  anchorOf(space: Space, offset: number): Anchor | undefined {
    const { input, subject, start } = this.#inventory;
    if (offset < 0) return start === undefined ? undefined : this.#anchor(start, {});
    const row = space === "subject" ? subject.findIndex((it) => it.offset === offset) : -1;
    const index =
      space === "input" ? input.findIndex((it) => it.offset === offset) : subject[row]?.origin;
    const found = input[index ?? -1];
    if (index === undefined || !found) return undefined;

    const at =
      input.findLast((it, other) => other <= index && it.at !== undefined)?.at ?? start ?? 0;
    const [opcode, follows] = [found.opcode, found.at === undefined];
    const nth = this.#candidates((it) => it === at, opcode, follows).indexOf(index);
    const early = row < 0 ? 0 : subject.findLastIndex((it) => it.origin === index) - row;
    return this.#anchor(at, {
      opcode,
      nth,
      follows: follows || undefined,
      early: early || undefined,
    });
  }

  offsetOf(space: Space, anchor: Anchor): number | undefined {
    const { input, subject, start } = this.#inventory;
    if (!anchor.opcode) return start === undefined || this.#isAt(start, anchor) ? -1 : undefined;
    const index = this.#indexOf(anchor);
    if (index === undefined) return undefined;
    if (space === "input") return input[index]?.offset;
    return subject.filter(({ origin }) => origin === index).at(-1 - (anchor.early ?? 0))?.offset;
  }

  /** A register that holds no variable is named within its function, by its number. */
  anchorOfRegister(register: string): Anchor | undefined {
    const { variables, start } = this.#inventory;
    const variable = variables.find((it) => it.register === register);
    if (variable) return this.#anchor(variable.at, {});
    return start === undefined ? undefined : this.#anchor(start, { opcode: register });
  }

  registerOf(anchor: Anchor): string | undefined {
    const { variables, start } = this.#inventory;
    if (!anchor.opcode) return variables.find(({ at }) => this.#isAt(at, anchor))?.register;
    const isTaken = variables.some(({ register }) => register === anchor.opcode);
    return !isTaken && (start === undefined || this.#isAt(start, anchor))
      ? anchor.opcode
      : undefined;
  }

  /** Whether the optimizer's input has the instruction, whatever became of it. */
  hasInput(anchor: Anchor): boolean {
    return this.#indexOf(anchor) !== undefined;
  }

  #indexOf(anchor: Anchor): number | undefined {
    const { opcode, follows = false, nth } = anchor;
    return this.#candidates((at) => this.#isAt(at, anchor), opcode, follows)[nth];
  }

  #isAt(at: number, anchor: Anchor): boolean {
    return anchor.cut === undefined && movePosition(at, this.#edits) === anchor.at;
  }

  /** Like instructions from a position on: to the next position, or for a follower to the next statement. */
  #candidates(isHere: (at: number) => boolean, opcode: string, follows: boolean): number[] {
    const [family, found] = [familyOf(opcode), [] as number[]];
    let isInside = isHere(this.#inventory.start ?? -1);
    for (const [index, { at, opcode, isStatement }] of this.#inventory.input.entries()) {
      if (at !== undefined) isInside = isHere(at) || (isInside && follows && !isStatement);
      if (isInside && familyOf(opcode) === family) found.push(index);
    }
    return found;
  }

  #anchor(at: number, what: Partial<Anchor>): Anchor {
    const { text } = this.#inventory;
    const before = text
      .slice(Math.max(0, at - QUOTE_REACH), at)
      .replace(/^.*\n/s, "")
      .trimStart();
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
