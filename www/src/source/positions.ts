/** Which JavaScript an instruction comes from, and which instructions a piece of JavaScript gave. */

import type { ListingRow } from "#engine";

/** An instruction with no position of its own belongs to the last one before it. */
export function positionOfLine(rows: ListingRow[], line: number | undefined): number | undefined {
  if (line === undefined || !rows.some((row) => row.line === line)) return undefined;
  return rows.findLast((row) => row.line <= line && row.position !== undefined)?.position;
}

export function linesOfPosition(rows: ListingRow[], position: number): number[] {
  let owner: number | undefined;
  return rows
    .filter((row) => {
      owner = row.position ?? owner;
      return owner === position;
    })
    .map(({ line }) => line);
}

/** The last position in a range that is not after `point`; failing that, its first. */
export function positionNear(
  rows: ListingRow[],
  point: number,
  from: number,
  to: number,
): number | undefined {
  const positions = rows
    .flatMap(({ position }) =>
      position !== undefined && from <= position && position <= to ? [position] : [],
    )
    .sort((a, b) => a - b);
  return positions.findLast((position) => position <= point) ?? positions[0];
}

/** Of the word or the run of operator characters that a text starts with. */
export function tokenLength(text: string): number {
  return /^(?:[\p{ID_Continue}$#]+|[-+*/%&|^<>=!?]+|\S)/u.exec(text)?.[0].length ?? 0;
}
