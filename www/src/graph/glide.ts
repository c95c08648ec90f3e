import type { Point } from "./model/geometry.ts";

const DURATION_MS = 220;
const wantsStillness = matchMedia("(prefers-reduced-motion: reduce)");

/** Spreads a move over some frames. A move that is asked for meanwhile adds to what is left. */
export function createGlide(moveBy: (distance: Point) => void) {
  let left: Point = { x: 0, y: 0 };
  let frame = 0;

  function stop(): void {
    cancelAnimationFrame(frame);
    left = { x: 0, y: 0 };
  }

  function by({ x, y }: Point, { atOnce = false } = {}): void {
    const [whole, start] = [{ x: left.x + x, y: left.y + y }, performance.now()];
    const advance = (done: number) => {
      const [before, share] = [left, (1 - done) ** 3];
      left = { x: whole.x * share, y: whole.y * share };
      moveBy({ x: before.x - left.x, y: before.y - left.y });
      if (done < 1) frame = requestAnimationFrame(next);
    };
    const next = () => advance(Math.min((performance.now() - start) / DURATION_MS, 1));
    stop();
    left = whole;
    if (atOnce || wantsStillness.matches) advance(1);
    else frame = requestAnimationFrame(next);
  }

  return { by, stop, left: () => left };
}
