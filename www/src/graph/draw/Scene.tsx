import { useMemo } from "preact/hooks";
import { type Mark, useDoc } from "../../model/index.ts";
import { cameraOf } from "../camera.ts";
import { type Marked, type Moment, resolve } from "../model/moment.ts";
import type { Nodes } from "../model/nodes.ts";
import type { Picture } from "../model/picture.ts";
import { PlainNodes } from "../plain/nodes.ts";
import { Boxes } from "./Boxes.tsx";
import { Blocks, Loops } from "./Frames.tsx";
import { Label, placeLabel } from "./Label.tsx";
import { StandIns } from "./StandIns.tsx";
import { Tags } from "./Tags.tsx";
import { ValueArcs } from "./ValueArcs.tsx";
import type { View } from "./view.ts";
import { Wires } from "./Wires.tsx";

/** With more boxes than this in view, none could be read. */
const MOST_BOXES = 900;

export interface SceneProps {
  nodes: Nodes;
  picture: Picture;
  moment: Moment;
}

/** Draws what is in view, as it is at this step. */
export function Scene({ nodes, picture, moment }: SceneProps) {
  const doc = useDoc();
  const { hover, selection } = doc;
  const area = cameraOf(doc).drawnArea.value;
  const inView = useMemo(() => picture.boxesIn(area), [picture, area]);
  const boxes = moment.predicts ? inView.filter((id) => nodes.get(id).step <= moment.step) : inView;
  const outlines = () =>
    moment.predicts ? boxes.flatMap((id) => picture.box(id) ?? []) : picture.silhouette(area);
  const silhouette = useMemo(() => {
    const shapes = boxes.length > MOST_BOXES ? outlines() : [];
    return shapes.map(({ x, y, width, height }) => `M${x} ${y}h${width}v${height}H${x}z`).join("");
  }, [boxes]);
  const [hovered, selected] = [useMarked(hover.value, moment), useMarked(selection.value, moment)];
  if (silhouette) return <path class="graph-silhouette" d={silhouette} />;

  const view: View = { nodes, picture, moment, area, hovered, selected };
  const plain = nodes instanceof PlainNodes && nodes;
  const shown = plain ? boxes.filter((id) => plain.ownsRow(id, moment.step)) : boxes;
  const labels = moment.overlay && shown.flatMap((id) => placeLabel(view, id, doc) ?? []);
  return (
    <>
      <Loops view={view} />
      <Wires view={view} labels={labels} />
      <Blocks view={view} />
      <Boxes view={view} shown={shown} />
      <StandIns view={view} shown={shown} />
      {picture.hasRows && <ValueArcs view={view} />}
      <g>
        {labels?.map((label) => (
          <Label key={label.id} label={label} />
        ))}
        {!labels && !plain && <Tags view={view} shown={shown} />}
      </g>
    </>
  );
}

/** The same object for as long as it means the same nodes, so that their boxes can be kept. */
function useMarked(mark: Mark, moment: Moment): Marked {
  const marked = resolve(mark, moment);
  return useMemo(() => marked, [mark, marked.node]);
}
