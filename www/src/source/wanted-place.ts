import { signal } from "@preact/signals";
import { perDoc } from "../model/index.ts";

/** Set it to put the focus and the caret there. Both count from 1. */
export const wantedPlaceOf = perDoc(() => signal<{ line: number; column: number } | undefined>());
