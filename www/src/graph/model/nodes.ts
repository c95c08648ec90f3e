/** The finished graph, with the step at which each node and edge appears. */

import type { GraphNodes } from "#engine";
import type { EdgeKind } from "../../../../link/scene.ts";
import { once, Table } from "./table.ts";

const FAMILIES = ["control", "phi", "leaf", "state", "simplified", "speculative", "js"] as const;
const KINDS: EdgeKind[] = ["value", "context", "frameState", "effect", "control"];

export const KIND_NAMES: Record<EdgeKind, string> = {
  value: "Value",
  context: "Context",
  frameState: "Frame state",
  effect: "Effect",
  control: "Control",
};

type Family = (typeof FAMILIES)[number];

export interface GraphNode {
  id: number;
  /** Such as `n12`, or `#12` for one of V8's. */
  name: string;
  opcode: string;
  detail: string;
  /** The register that a phi was made for. */
  standsFor: string;
  family: Family;
  /** A constant or parameter, which is written at its uses. */
  inline: boolean;
  /** Whether End reaches it. V8's traces show only these. */
  reached: boolean;
  step: number;
  /** 0 if no bytecode made it. */
  line: number;
}

export interface Link {
  source: number;
  user: number;
  index: number;
  kind: EdgeKind;
  step: number;
  /** The user's row mentions it. */
  written: boolean;
}

export class Nodes {
  readonly #lines: string[];
  readonly #nodes;
  readonly #inputs;
  readonly #uses;
  readonly #firstInput: Int32Array;
  readonly #firstUse: Int32Array;
  readonly #read = new Map<number, GraphNode>();

  constructor({ text, nodes, inputs, uses }: GraphNodes) {
    this.#lines = text.split("\n");
    this.#nodes = new Table(nodes, [
      "family",
      "inline",
      "reached",
      "step",
      "line",
      "inputs",
      "uses",
    ]);
    this.#inputs = new Table(inputs, ["source", "kind", "step", "written"]);
    this.#uses = new Table(uses, ["user", "index"]);
    this.#firstInput = this.#nodes.runningTotals("inputs");
    this.#firstUse = this.#nodes.runningTotals("uses");
  }

  get count(): number {
    return this.#nodes.length;
  }

  get(id: number): GraphNode {
    const node = this.#read.get(id) ?? this.#unpack(id);
    this.#read.set(id, node);
    return node;
  }

  #unpack(id: number): GraphNode {
    const [opcode = "", detail = "", standsFor = "", name = ""] =
      this.#lines[id]?.split("\t") ?? [];
    return {
      id,
      name,
      opcode,
      detail,
      standsFor,
      family: FAMILIES[this.#nodes.get(id, "family")] ?? "leaf",
      inline: this.#nodes.get(id, "inline") === 1,
      reached: this.#nodes.get(id, "reached") === 1,
      step: this.#nodes.get(id, "step"),
      line: this.#nodes.get(id, "line"),
    };
  }

  /** A constant or parameter by its value, and any other node by its operator. */
  label(id: number): string {
    const { inline, opcode, detail } = this.get(id);
    return inline ? detail : `${opcode} ${detail}`.trimEnd();
  }

  input(user: number, index: number): Link {
    const row = (this.#firstInput[user] ?? 0) + index;
    return {
      source: this.#inputs.get(row, "source"),
      user,
      index,
      kind: KINDS[this.#inputs.get(row, "kind")] ?? "value",
      step: this.#inputs.get(row, "step"),
      written: this.#inputs.get(row, "written") === 1,
    };
  }

  inputs(user: number): Link[] {
    const length = this.#nodes.get(user, "inputs");
    return Array.from({ length }, (_, index) => this.input(user, index));
  }

  /** The last step that changes a node: the one that makes it, or a later one that adds an input. */
  finishedAt(id: number): number {
    let last = this.#nodes.get(id, "step");
    for (let row = this.#firstInput[id] ?? 0; row < (this.#firstInput[id + 1] ?? 0); row++) {
      last = Math.max(last, this.#inputs.get(row, "step"));
    }
    return last;
  }

  useCount(source: number): number {
    return this.#nodes.get(source, "uses");
  }

  /** Earliest user first. A constant can have as many uses as the graph has nodes, hence the limit. */
  uses(source: number, limit: number): Link[] {
    const first = this.#firstUse[source] ?? 0;
    return Array.from({ length: Math.min(limit, this.useCount(source)) }, (_, at) =>
      this.input(this.#uses.get(first + at, "user"), this.#uses.get(first + at, "index")),
    );
  }

  /**
   * The node with an id such as `n12` or `12`; then by operator, or by a variable that it is the
   * value of; then by any part of its text, as it was before it was cut.
   */
  search(query: string): number[] {
    const wanted = query.trim().toLowerCase();
    if (!wanted) return [];
    const number = /^[n#]?(\d+)$/.exec(wanted)?.[1];
    const [named, exact, partial]: [number[], number[], number[]] = [[], [], []];
    this.#lines.forEach((line, id) => {
      const [opcode, cut, register, name = "", uncut, ...variables] = line
        .toLowerCase()
        .split("\t");
      const words = [opcode, uncut || cut, register, ...variables].filter(Boolean);
      const text = `${words.join(" ")} `;
      const isExact = words.includes(wanted) || text.startsWith(`${wanted} `);
      if ([wanted, `n${number}`, `#${number}`].includes(name)) named.push(id);
      else if (text.includes(wanted) || cut === wanted) (isExact ? exact : partial).push(id);
    });
    return [...named, ...exact, ...partial];
  }
}

export const nodesOf = once((data: GraphNodes) => new Nodes(data));
