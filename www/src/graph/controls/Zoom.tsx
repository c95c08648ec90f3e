import { useDoc } from "../../model/index.ts";
import { cameraOf } from "../camera.ts";
import { ZOOM_STEP } from "../keys.ts";

export function Zoom() {
  const { fit, zoomBy } = cameraOf(useDoc());
  return (
    <div class="graph-zoom">
      <button
        type="button"
        class="button"
        aria-label="Zoom out"
        onClick={() => zoomBy(1 / ZOOM_STEP)}
      >
        −
      </button>
      <button type="button" class="button" aria-label="Zoom in" onClick={() => zoomBy(ZOOM_STEP)}>
        +
      </button>
      <button type="button" class="button" onClick={fit}>
        Fit
      </button>
    </div>
  );
}
