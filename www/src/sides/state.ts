/** The second document of a comparison. The first one holds its value, so one link has both. */

import { computed, signal } from "@preact/signals";
import * as v from "valibot";
import type { AlignedRow, DiffReport } from "#engine";
import { parseChanges } from "../../../link/schema.ts";
import { type Answer, type Doc, defineField, perDoc, type Scene } from "../model/index.ts";

export const TAB = "sides";
/** The last of the header's actions that are about the function. */
export const COMPARE_ORDER = 99;

const scene = v.pipe(
  v.unknown(),
  v.rawTransform(({ dataset, addIssue, NEVER }): Partial<Scene> => {
    try {
      return parseChanges(dataset.value);
    } catch {
      addIssue();
      return NEVER;
    }
  }),
);

export const OTHER = defineField<Partial<Scene> | null>("other", v.nullable(scene), null);
export const SHOWS = defineField("sidesShow", v.picklist(["bytecode", "graphs"]), "bytecode");

/** A run of rows that differ. */
export interface Difference {
  from: number;
  rows: AlignedRow[];
}

export const sidesOf = perDoc(() => {
  const report = signal<Answer<DiffReport>>({});
  return {
    other: signal<Doc | undefined>(undefined),
    report,
    differences: computed(() => runsOf(report.value.value?.aligned?.rows ?? [])),
  };
});

function runsOf(rows: AlignedRow[]): Difference[] {
  const runs: Difference[] = [];
  for (const [index, row] of rows.entries()) {
    if (!row.differs) continue;
    if (rows[index - 1]?.differs) runs.at(-1)?.rows.push(row);
    else runs.push({ from: index, rows: [row] });
  }
  return runs;
}

export function hasSides(doc: Doc): boolean {
  return doc.field(OTHER).value !== null;
}

export function isOpen(doc: Doc): boolean {
  return doc.tab.value === TAB;
}

export function sentenceOf(doc: Doc): Answer<string> {
  const { report, differences } = sidesOf(doc);
  const rows = differences.value[doc.stepAt(TAB) ?? 0]?.rows;
  if (!rows) return report.value.value ? { value: "Every instruction has its match." } : {};
  const [left, right] = (["first", "second"] as const).map((side) => {
    const [start, ...rest] = rows.flatMap((row) => row[side] ?? []);
    if (rest.length === 0) return start && `${start.instruction} at ${start.offset}`;
    return `${rest.length + 1} instructions at ${start?.offset} to ${rest.at(-1)?.offset}`;
  });
  if (left && right) return { value: `The first has ${left}, where the second has ${right}.` };
  return { value: left ? `Only the first has ${left}.` : `Only the second has ${right}.` };
}
