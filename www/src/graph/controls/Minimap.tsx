import { useEffect, useRef } from "preact/hooks";
import { useDoc } from "../../model/index.ts";
import { cameraOf } from "../camera.ts";
import type { Picture } from "../model/picture.ts";

const WIDTH = 32;
const HEIGHT = 320;
/** It appears once the drawing is this many screens wide or tall. */
const LARGE = 2;
/** A smaller stage counts as this large, so that a short function has none on a phone. */
const SCREEN = 700;
/** A canvas cannot follow the theme, so these suit both. */
const LOOP_COLOUR = "#9a6bdc40";
const BOX_COLOUR = "#7f8a9c";

/** The whole drawing, stretched to a fixed shape since graphs are far taller than they are wide. */
export function Minimap({ picture }: { picture: Picture }) {
  const { centreOn, stageSize, visibleArea } = cameraOf(useDoc());
  const canvas = useRef<HTMLCanvasElement>(null);
  const [{ width, height }, stage, seen] = [picture.bounds, stageSize.value, visibleArea()];
  const isLarge =
    width > LARGE * Math.max(stage.width, SCREEN) ||
    height > LARGE * Math.max(stage.height, SCREEN);
  useEffect(() => {
    if (canvas.current) paint(canvas.current, picture);
  }, [picture, isLarge]);
  if (!isLarge) return null;

  const travel = (event: PointerEvent) => {
    if (event.buttons !== 1 || !canvas.current) return;
    canvas.current.setPointerCapture(event.pointerId);
    const { clientWidth, clientHeight } = canvas.current;
    centreOn({
      x: (event.offsetX / clientWidth) * width,
      y: (event.offsetY / clientHeight) * height,
    });
  };
  const percent = (part: number, whole: number) => `${(100 * part) / whole}%`;
  const window = {
    left: percent(seen.x, width),
    top: percent(seen.y, height),
    width: percent(seen.width, width),
    height: percent(seen.height, height),
  };
  return (
    <div class="graph-minimap" role="img" aria-label="Minimap">
      <canvas
        ref={canvas}
        width={2 * WIDTH}
        height={2 * HEIGHT}
        onPointerDown={travel}
        onPointerMove={travel}
      />
      <div style={window} />
    </div>
  );
}

function paint(canvas: HTMLCanvasElement, picture: Picture): void {
  const pen = canvas.getContext("2d");
  if (!pen) return;
  const { bounds } = picture;
  pen.setTransform(canvas.width / bounds.width, 0, 0, canvas.height / bounds.height, 0, 0);
  pen.clearRect(0, 0, bounds.width, bounds.height);
  const loops = picture.loopsIn(bounds).map((row) => picture.loop(row));
  for (const [colour, shapes] of [
    [LOOP_COLOUR, loops],
    [BOX_COLOUR, picture.silhouette(bounds)],
  ] as const) {
    pen.fillStyle = colour;
    pen.beginPath();
    for (const { x, y, width, height } of shapes) pen.rect(x, y, width, height);
    pen.fill();
  }
}
