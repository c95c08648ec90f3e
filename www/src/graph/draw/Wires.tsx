import { useMemo } from "preact/hooks";
import { classes } from "../../ui/index.ts";
import { curvePath, meet, type Rect, routePath } from "../model/geometry.ts";
import type { Link } from "../model/nodes.ts";
import { Kept, looksOf } from "./Kept.tsx";
import { type Slot, useSlots } from "./useSlots.ts";
import { TRACED_USES, type View } from "./view.ts";

/** Beyond this, the edges in view are lanes drawn over each other. */
const MOST_WIRES = 2000;
const STUB = 12;
const STUB_COLUMN = 5.5;
const STUB_NAME_HEIGHT = 12;

/** The edges in view, and in full those of the node that is pointed at or selected. */
export function Wires({ view, labels = [] }: { view: View; labels?: Rect[] | undefined }) {
  const { nodes, picture, area, hovered, selected } = view;
  const { lines, stubs, named } = useMemo(() => {
    const rows = picture.wiresIn(area).slice(-MOST_WIRES);
    const stubs = new Set(rows.filter((row) => picture.wire(row).far));
    const lines = rows.filter((row) => !stubs.has(row));
    return { lines, stubs: [...stubs], named: withRoomForName(view, [...stubs]) };
  }, [picture, area]);
  const traced = new Set(
    [hovered.node, selected.node]
      .flatMap((id) =>
        id === undefined ? [] : [...nodes.inputs(id), ...nodes.uses(id, TRACED_USES)],
      )
      .flatMap(({ user, index }) => picture.wireInto(user, index) ?? []),
  );
  const wire = (key: number, row: number, isTraced: boolean) => {
    const { user, index } = picture.endOf(row);
    const [link, name] = [nodes.input(user, index), named.get(row)];
    const isNamed = name !== undefined && !labels.some((label) => meet(label, name));
    return (
      <Kept
        key={key}
        by={[row, ...looksOf(view, link.step, link.step), isTraced, isNamed]}
        draw={() => drawWire(view, row, link, { traced: isTraced, isNamed })}
      />
    );
  };
  const untraced = ({ key, id }: Slot) => !traced.has(id) && wire(key, id, false);
  // Stubs go over the lines, so that none crosses out their names.
  return (
    <g>
      {useSlots(lines).map(untraced)}
      {useSlots(stubs).map(untraced)}
      {[...traced].map((row) => wire(row, row, true))}
    </g>
  );
}

/** Of stubs that crowd together, the first. The Node panel lists them all. */
function withRoomForName({ nodes, picture }: View, stubs: number[]): Map<number, Rect> {
  const names = stubs.map((row) => {
    const { user, index, points } = picture.wire(row);
    const { x = 0, y = 0 } = points.at(-1) ?? {};
    const width = nodes.get(nodes.input(user, index).source).name.length * STUB_COLUMN;
    const height = STUB_NAME_HEIGHT;
    return { row, middle: x, x: x - width / 2, y: y - STUB - height, width, height };
  });
  const kept: typeof names = [];
  for (const name of names.sort((a, b) => a.y - b.y || a.middle - b.middle)) {
    const last = kept.at(-1);
    if (!last || !meet(last, name)) kept.push(name);
  }
  return new Map(kept.map((name) => [name.row, name]));
}

function drawWire(
  view: View,
  row: number,
  link: Link,
  { traced, isNamed }: { traced: boolean; isNamed: boolean },
) {
  const { user, tone, curve, far, points } = view.picture.wire(row);
  const end = points.at(-1);
  if (link.step > view.moment.step || !end) return null;
  const added = link.step === view.moment.step && view.nodes.get(user).step < link.step;
  const lit = isLit(view, link);
  const isStub = far && !traced && !added;
  const whole = curve ? curvePath : routePath;
  return (
    <g
      class={classes(`graph-wire ${tone}`, {
        traced,
        added,
        stub: isStub,
        lit,
        unlit: lit === false,
      })}
      data-edge={`${link.source}-${user}`}
    >
      <path class="line" d={isStub ? `M${end.x} ${end.y - STUB}v${STUB}` : whole(points)} />
      <path class="tip" d={`M${end.x} ${end.y}l-3.2-6h6.4z`} />
      {isStub && isNamed && (
        <text x={end.x} y={end.y - STUB - 2} data-node={link.source}>
          {view.nodes.get(link.source).name}
        </text>
      )}
    </g>
  );
}

/** Of a merge's or a phi's inputs, only the one that was taken. Undefined without an overlay. */
function isLit({ moment: { overlay }, nodes }: View, { source, user, index, kind }: Link) {
  if (!overlay) return undefined;
  const taken = overlay.taken.get(user);
  // The way into a loop stays lit while it goes round, and so does a phi's tie to its merge.
  const isAlways =
    kind === "control" &&
    (nodes.get(user).family === "phi" || (index === 0 && nodes.get(user).opcode === "Loop"));
  const isChoice = taken !== undefined && !isAlways;
  return isChoice ? index === taken : overlay.lit.has(source) && overlay.lit.has(user);
}
