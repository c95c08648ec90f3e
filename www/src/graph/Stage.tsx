import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { type Doc, type Mark, useDoc } from "../model/index.ts";
import { cameraOf } from "./camera.ts";
import { Scene, type SceneProps } from "./draw/Scene.tsx";
import { onStageKey, useKeys } from "./keys.ts";
import { useCamera } from "./useCamera.ts";

/** The drawing, with one set of handlers for everything in it. */
export function Stage(scene: SceneProps) {
  const doc = useDoc();
  const element = useRef<HTMLDivElement>(null);
  useCamera(element, scene);
  useKeys(scene);
  // The scene changes once the camera has moved, so the place that it leaves is not drawn again.
  const [drawing, setDrawing] = useState<ComponentChildren>();
  useLayoutEffect(
    () => setDrawing(<Scene {...scene} />),
    [scene.nodes, scene.picture, scene.moment],
  );
  const point = ({ target }: PointerEvent) => pointAt(doc, markAt(target));
  return (
    <div
      ref={element}
      class="graph-stage"
      role="application"
      aria-label="Graph. The up and down arrows walk to a node’s inputs and uses."
      // biome-ignore lint/a11y/noNoninteractiveTabindex: an application takes the keyboard.
      tabIndex={0}
      onKeyDown={(event) => onStageKey(doc, event)}
      onClick={(event) => choose(doc, event.target)}
      onPointerOver={point}
      // After a leap, the same element may be another node.
      onPointerMove={point}
      onPointerLeave={() => pointAt(doc, {})}
    >
      <Lens>{drawing}</Lens>
    </div>
  );
}

/** Apart from the scene, so that a pan changes one attribute. */
function Lens({ children }: { children: ComponentChildren }) {
  return (
    <svg role="presentation">
      <g transform={cameraOf(useDoc()).transform.value.toString()}>{children}</g>
    </svg>
  );
}

function dataAt(target: EventTarget | null, name: string): string | undefined {
  const holder = target instanceof Element ? target.closest(`[data-${name}]`) : null;
  return holder?.getAttribute(`data-${name}`) ?? undefined;
}

function markAt(target: EventTarget | null): Mark {
  const [register, node] = [dataAt(target, "register"), dataAt(target, "node")];
  if (register !== undefined) return { register };
  return node === undefined ? {} : { node: Number(node) };
}

function isSame(a: Mark, b: Mark): boolean {
  return a.node === b.node && a.register === b.register;
}

function pointAt({ hover }: Doc, mark: Mark): void {
  if (!isSame(mark, hover.peek())) hover.value = mark;
}

function choose({ options, selection, setOptions }: Doc, target: EventTarget | null): void {
  const [loop, mark] = [dataAt(target, "loop"), markAt(target)];
  if (loop === undefined) selection.value = isSame(mark, selection.peek()) ? {} : mark;
  else setOptions({ osr: options.peek().osr === Number(loop) ? undefined : Number(loop) });
}
