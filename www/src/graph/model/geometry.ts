export interface Point {
  x: number;
  y: number;
}

export interface Rect extends Point {
  width: number;
  height: number;
}

/** The width of a character, as the engine's layout assumes it. */
export const COLUMN = 7.25;
const CORNER = 7;

/** As src/layout/text.rs counts them: characters past Cyrillic may be twice as wide. */
export function columnsIn(text: string): number {
  return text.replace(/[^\0-\u10ff…↑₀-₉]/gu, "..").length;
}

/** Ends in an ellipsis if it needs more columns than that. */
export function cutTo(columns: number, text: string): string {
  if (columnsIn(text) <= columns) return text;
  const kept = [...text].slice(0, columns - 1);
  while (columnsIn(kept.join("")) >= columns) kept.pop();
  return `${kept.join("")}…`;
}

export function meet(a: Rect, b: Rect): boolean {
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

export function boundsOf(points: Point[]): Rect {
  const [xs, ys] = [points.map(({ x }) => x), points.map(({ y }) => y)];
  const [x, y] = [Math.min(...xs), Math.min(...ys)];
  return { x, y, width: Math.max(...xs) - x, height: Math.max(...ys) - y };
}

export function curvePath(points: Point[]): string {
  return points.map(({ x, y }, at) => `${["M", "C"][at] ?? " "}${x} ${y}`).join("");
}

/** Straight lines through the points, with rounded corners. */
export function routePath(points: Point[]): string {
  const stretches = points.map((corner, at) => {
    const [before, after] = [points[at - 1], points[at + 1]];
    if (!before || !after) return `${before ? "L" : "M"}${corner.x} ${corner.y}`;
    const distance = ({ x, y }: Point) => Math.abs(x - corner.x) + Math.abs(y - corner.y);
    const radius = Math.min(CORNER, distance(before) / 2, distance(after) / 2);
    const towards = ({ x, y }: Point) =>
      `${corner.x + Math.sign(x - corner.x) * radius} ${corner.y + Math.sign(y - corner.y) * radius}`;
    return `L${towards(before)}Q${corner.x} ${corner.y} ${towards(after)}`;
  });
  return stretches.join("");
}
