import * as v from "valibot";
import { defineField } from "../../model/index.ts";

export const FACTS = ["tree", "frontiers", "sets"] as const;
export type Fact = (typeof FACTS)[number];

export const SHOWN_FACTS = defineField<Fact[]>("blockFacts", v.array(v.picklist(FACTS)), []);
