import Flatbush from "flatbush";

export type Point = [x: number, y: number];

export interface Wire {
  from: number;
  to: number;
  /** Cubic Bézier curves, as a start and then three points for each; or else straight lines. */
  curved: boolean;
  points: Point[];
}

export interface Drawing {
  size: Point;
  edges: Wire[];
}

/** Borescope's drawing, whose boxes and edges are every engine's input. */
export interface Problem extends Drawing {
  boxes: [id: number, width: number, height: number][];
}

const LINES_IN_A_CURVE = 8;

/** Counts the pairs of edges that cross, leaving out pairs that share a node. */
export function crossings({ edges }: Drawing): number {
  const lines = edges.flatMap((edge, index) => {
    const points = edge.curved ? flattened(edge.points) : edge.points;
    return points.slice(1).map((b, at) => ({ edge, index, a: points[at] ?? b, b }));
  });
  const bounds = ({ a, b }: { a: Point; b: Point }) =>
    [
      Math.min(a[0], b[0]),
      Math.min(a[1], b[1]),
      Math.max(a[0], b[0]),
      Math.max(a[1], b[1]),
    ] as const;
  const tree = new Flatbush(lines.length);
  for (const line of lines) tree.add(...bounds(line));
  tree.finish();

  const pairs = new Set<number>();
  for (const line of lines) {
    for (const other of tree.search(...bounds(line)).map((at) => lines[at] ?? line)) {
      const ends = [other.edge.from, other.edge.to];
      if (other.index <= line.index || ends.includes(line.edge.from) || ends.includes(line.edge.to))
        continue;
      if (
        separates(line.a, line.b, other.a, other.b) &&
        separates(other.a, other.b, line.a, line.b)
      ) {
        pairs.add(line.index * edges.length + other.index);
      }
    }
  }
  return pairs.size;
}

/** Whether `p` and `q` are on opposite sides of the line through `a` and `b`. */
function separates(a: Point, b: Point, p: Point, q: Point): boolean {
  const isLeft = ([x, y]: Point) => (b[0] - a[0]) * (y - a[1]) > (b[1] - a[1]) * (x - a[0]);
  return isLeft(p) !== isLeft(q);
}

function flattened(points: Point[]): Point[] {
  const flat = points.slice(0, 1);
  for (let start = 0; start + 3 < points.length; start += 3) {
    for (let step = 1; step <= LINES_IN_A_CURVE; step++) {
      const [t, u] = [step / LINES_IN_A_CURVE, 1 - step / LINES_IN_A_CURVE];
      const weights = [u ** 3, 3 * u * u * t, 3 * u * t * t, t ** 3];
      const along = (axis: 0 | 1) =>
        weights.reduce((sum, weight, at) => sum + weight * (points[start + at]?.[axis] ?? 0), 0);
      flat.push([along(0), along(1)]);
    }
  }
  return flat;
}
