/** Prints a Markdown table, with its columns lined up. */
export function printTable(title: string, header: string[], rows: string[][]): void {
  const widths = header.map((_, at) =>
    Math.max(...[header, ...rows].map((row) => row[at]?.length ?? 0)),
  );
  const line = (cells: string[]) =>
    `| ${widths.map((width, at) => (cells[at] ?? "").padEnd(width)).join(" | ")} |`;
  const rule = widths.map((width) => "-".repeat(width));
  console.log(`\n### ${title}\n\n${[header, rule, ...rows].map(line).join("\n")}`);
}

export function figure(value: number): string {
  return value.toLocaleString(
    "en",
    value < 100 ? { maximumSignificantDigits: 3 } : { maximumFractionDigits: 0 },
  );
}

export function ms(milliseconds: number): string {
  return `${figure(milliseconds)} ms`;
}

/** A figure, and a mark if it misses its target. */
export function judged(text: string, met: boolean): string {
  return met ? text : `${text} MISS`;
}

export function ratioAtMost(target: number, ratio: number): string {
  return judged(`${figure(ratio)}×`, ratio <= target);
}

export function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1] ?? Number.NaN;
}
