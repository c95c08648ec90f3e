import type { Inspection } from "#engine";
import type { Place, Scene } from "../../link/scene.ts";
import { inspect } from "./engine.ts";

type PassOf<Method> = Method extends `${infer Pass}Timeline` ? Pass : never;

/** The default export of a file in `topics/`. */
export interface Topic {
  /** Its place in the menu. The page opens on the first topic's first lesson. */
  order: number;
  title: string;
  lessons: Lesson[];
}

export interface Lesson {
  /** Its text is NAME.js in www/examples/sources, or NAME.txt for bytecode, or else in `scene`. */
  name: string;
  title: string;
  summary: string;
  /** What the Run tab starts with. Every lesson that has a text has one. */
  call?: string;
  /** What it opens with, besides the first note's step. */
  scene?: Partial<Scene>;
  notes: Remark[];
}

export interface Remark {
  text: string;
  /** Throws if no step bears the text out, which fails the capture and the tests. */
  pin(scene: Scene): Place;
}

/** A note on the first step at `offset` whose own sentence matches `says`. */
export const remarkOn =
  (pass: PassOf<keyof Inspection>) =>
  (offset: number, says: RegExp, text: string): Remark => ({
    text,
    pin(scene) {
      const inspection = inspect(scene);
      const timeline = inspection[`${pass}Timeline`]();
      const steps = [...timeline.offsets.keys()].filter((at) => timeline.offsets[at] === offset);
      const sentences = steps.map((step) => inspection[`${pass}Step`](step).sentence);
      const occurrence = sentences.findIndex((sentence) => says.test(sentence));
      if (occurrence >= 0) return { pass, offset, occurrence };
      throw new Error(`no ${pass} step at ${offset} says ${says}\n${sentences.join("\n")}`);
    },
  });

/** Offsets are those of the unoptimized listing. */
export const optimizer = remarkOn("optimizer");
/** Offsets are those of the optimized listing, here and below. */
export const liveness = remarkOn("liveness");
export const graph = remarkOn("graph");
export const loops = remarkOn("loops");
