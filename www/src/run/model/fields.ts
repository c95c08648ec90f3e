/** What a document, and so a link, holds of its run. The step is the Run tab's. */

import * as v from "valibot";
import { defineField } from "../../model/index.ts";

export const TAB = "run";

export const CALL = defineField("call", v.string(), "", { isTyped: true });
export const SECOND_CALL = defineField("secondCall", v.string(), "", { isTyped: true });
/** The graph is built from the run's feedback. */
export const USES_FEEDBACK = defineField("runFeedback", v.boolean(), false);
/** While another tab is open: whether it has the run's values, and whether the run leads its cursor. */
export const ELSEWHERE = defineField("run", v.picklist(["off", "kept", "followed"]), "off");
