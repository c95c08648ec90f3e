/** A drawing from the engine, indexed so that finding what is in view costs no more in a large one. */

import Flatbush from "flatbush";
import type { GraphDrawing } from "#engine";
import { boundsOf, type Point, type Rect } from "./geometry.ts";
import { once, Table } from "./table.ts";

const TONES = [
  "value",
  "context",
  "frameState",
  "effect",
  "control",
  "exception",
  "back",
  "pin",
] as const;
const RECT = ["x", "y", "width", "height"] as const;

export type Tone = (typeof TONES)[number];

export interface Wire {
  user: number;
  index: number;
  tone: Tone;
  curve: boolean;
  /** Drawn as a stub at its user, unless an end is picked out. */
  far: boolean;
  points: Point[];
}

/** The parts of one kind that meet a rectangle, in the engine's order. */
type Finder = (area: Rect) => number[];

export class Picture {
  readonly bounds: Rect;
  /** The boxes are rows inside blocks. */
  readonly hasRows: boolean;
  readonly isExcerpt: boolean;
  readonly boxesIn: Finder;
  readonly blocksIn: Finder;
  readonly loopsIn: Finder;
  readonly wiresIn: Finder;
  readonly #boxes;
  readonly #blocks;
  readonly #blockNames: string[];
  readonly #loops;
  readonly #wires;
  readonly #points;
  /** By user, and then by input. */
  readonly #wireRows = new Map<number, number[]>();

  constructor(drawing: GraphDrawing) {
    const { width, height, isExcerpt, boxes, blocks, loops, edges, points } = drawing;
    this.#blockNames = drawing.blockNames.split("\n");
    this.bounds = { x: 0, y: 0, width, height };
    this.hasRows = blocks.length > 0;
    this.isExcerpt = isExcerpt;
    this.#boxes = new Table(boxes, RECT);
    this.#blocks = new Table(blocks, [...RECT, "head"]);
    this.#loops = new Table(loops, [...RECT, "head", "header", "jump"]);
    this.#wires = new Table(edges, ["user", "index", "tone", "curve", "far", "first", "end"]);
    this.#points = new Table(points, ["x", "y"]);
    this.boxesIn = finder(this.#boxes.length, (id) => this.box(id));
    this.blocksIn = finder(this.#blocks.length, (row) => this.block(row));
    this.loopsIn = finder(this.#loops.length, (row) => this.loop(row));
    this.wiresIn = finder(this.#wires.length, (row) => {
      const { user, index, far, points } = this.wire(row);
      const rows = this.#wireRows.get(user) ?? [];
      rows[index] = row;
      this.#wireRows.set(user, rows);
      return boundsOf(far ? points.slice(-1) : points);
    });
  }

  box(node: number): Rect | undefined {
    return this.#boxes.get(node, "width") > 0 ? rectOf(this.#boxes, node) : undefined;
  }

  block(row: number) {
    return {
      ...rectOf(this.#blocks, row),
      head: this.#blocks.get(row, "head"),
      name: this.#blockNames[row],
    };
  }

  /** `header` and `jump` are bytecode offsets, or -1 in a graph that is not the builder's. */
  loop(row: number) {
    const get = (column: "head" | "header" | "jump") => this.#loops.get(row, column);
    return {
      ...rectOf(this.#loops, row),
      head: get("head"),
      header: get("header"),
      jump: get("jump"),
    };
  }

  wire(row: number): Wire {
    const { user, index } = this.endOf(row);
    const points: Point[] = [];
    for (let at = this.#wires.get(row, "first"); at < this.#wires.get(row, "end"); at++)
      points.push({ x: this.#points.get(at, "x"), y: this.#points.get(at, "y") });
    return {
      user,
      index,
      tone: TONES[this.#wires.get(row, "tone")] ?? "value",
      curve: this.#wires.get(row, "curve") === 1,
      far: this.#wires.get(row, "far") === 1,
      points,
    };
  }

  /** The input that a wire leads into. */
  endOf(row: number): Pick<Wire, "user" | "index"> {
    return { user: this.#wires.get(row, "user"), index: this.#wires.get(row, "index") };
  }

  wireInto(user: number, index: number): number | undefined {
    return this.#wireRows.get(user)?.[index];
  }

  /** The shapes that stand for an area when there is no room for detail. */
  silhouette(area: Rect): Rect[] {
    if (this.hasRows) return this.blocksIn(area).map((row) => this.block(row));
    return this.boxesIn(area).map((id) => rectOf(this.#boxes, id));
  }
}

export const pictureOf = once((data: GraphDrawing) => new Picture(data));

function rectOf(table: { get(row: number, column: keyof Rect): number }, row: number): Rect {
  const get = (column: keyof Rect) => table.get(row, column);
  return { x: get("x"), y: get("y"), width: get("width"), height: get("height") };
}

function finder(count: number, boundsAt: (row: number) => Rect | undefined): Finder {
  if (count === 0) return () => [];
  const tree = new Flatbush(count, 16, Int32Array);
  const rows: number[] = [];
  for (let row = 0; row < count; row++) {
    const rect = boundsAt(row);
    if (rect) rows[tree.add(rect.x, rect.y, rect.x + rect.width, rect.y + rect.height)] = row;
  }
  tree.trim();
  tree.finish();
  return ({ x, y, width, height }) => {
    const found = tree.search(x, y, x + width, y + height);
    return found.map((item) => rows[item] ?? 0).sort((a, b) => a - b);
  };
}
