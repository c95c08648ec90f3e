import type { Scene } from "../../link/scene.ts";

type Pass = "optimizer" | "liveness" | "graph" | "loops";

export interface Lesson {
  /** Its file in www/examples/sources is NAME.js, or NAME.txt if the bytecode is hand-written. */
  name: string;
  title: string;
  summary: string;
  /** Runs after the script, to give the function type feedback. */
  warmUp?: string;
  /** What it opens with, besides the first note's step. */
  scene?: Partial<Scene>;
  notes: Remark[];
}

/**
 * A note goes on the first step at `offset` whose own sentence matches `says`. If V8 or a pass no
 * longer does what the note describes, the capture fails.
 */
export interface Remark {
  pass: Pass;
  offset: number;
  says: RegExp;
  text: string;
}

const remarkOn =
  (pass: Pass) =>
  (offset: number, says: RegExp, text: string): Remark => ({
    pass,
    offset,
    says,
    text,
  });

/** Offsets are those of the unoptimized listing. */
export const optimizer = remarkOn("optimizer");
/** Offsets are those of the optimized listing, here and below. */
export const liveness = remarkOn("liveness");
export const graph = remarkOn("graph");
export const loops = remarkOn("loops");
