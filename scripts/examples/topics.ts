import { BUILDING, CONTROL, LIVENESS } from "./graph-lessons.ts";
import { INDUCTION } from "./loop-lessons.ts";
import { OPTIMIZER } from "./optimizer-lessons.ts";

/** In the menu's order. The page opens on the first lesson. */
export const TOPICS = {
  "Building the graph": BUILDING,
  Liveness: LIVENESS,
  "The register optimizer": OPTIMIZER,
  "Exceptions and iteration": CONTROL,
  "Induction variables": INDUCTION,
};
