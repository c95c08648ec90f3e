/** Moves the camera when the function, the view, the step or the selection changes. */

import type { RefObject } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { useDoc } from "../model/index.ts";
import { cue } from "../ui/index.ts";
import { cameraOf } from "./camera.ts";
import type { SceneProps } from "./draw/Scene.tsx";
import type { Rect } from "./model/geometry.ts";
import { standIns } from "./model/stand-ins.ts";

export function useCamera(stage: RefObject<HTMLElement | null>, scene: SceneProps): void {
  const doc = useDoc();
  const { inspected, selection, stepCount } = doc;
  const { attach, following, keepInPlace, limitTo, open, reveal, visibleArea } = cameraOf(doc);
  const { nodes, picture, moment } = scene;
  const chosen = selection.value.node ?? selection.value.nodes?.[0];
  const show = (node: number | undefined, legibly = false, atOnce = false) => {
    const box = node === undefined ? undefined : boxFor(scene, node, visibleArea());
    if (box) reveal(box, { legibly, atOnce });
  };
  // Closing a loop changes its phis, which say more than the stack check at the bottom does.
  const loop = moment.joined.find((id) => nodes.get(id).opcode === "Loop");
  const isChosenNew = chosen !== undefined && nodes.get(chosen).step === stepOf(moment);
  const focus = isChosenNew ? chosen : (loop ?? moment.focus);
  const last = useRef<{ subject: string; scene: SceneProps; chosen: number | undefined }>(
    undefined,
  );
  const cued = useRef(cue.peek());

  useLayoutEffect(() => (stage.current ? attach(stage.current) : undefined), []);
  useLayoutEffect(() => {
    limitTo(picture.bounds);
    // An edit keeps the camera where it is. Anything else that makes a new drawing does not.
    const subject = moment.changes
      ? ""
      : `${inspected.peek()?.index} ${inspected.peek()?.options.osr}`;
    const before = last.current;
    last.current = { subject, scene, chosen };
    const isRedrawn = before?.scene.nodes === nodes && before.scene.picture !== picture;
    const isNextPhase = before && moment.changes && before.scene.nodes !== nodes;
    const from = isNextPhase && before.chosen !== undefined && boxFor(before.scene, before.chosen);
    const to = chosen !== undefined && boxFor(scene, chosen);
    const isAdrift =
      isNextPhase && (to || visibleArea().y <= 0 || visibleArea().y > picture.bounds.height);
    if (from && to && !picture.isExcerpt) {
      // The eye is on the selected node, so the next phase forms around it.
      keepInPlace(from, to);
      show(chosen, false, true);
    } else if (subject !== before?.subject || isRedrawn || isAdrift) {
      const start = boxFor(scene, (picture.isExcerpt && chosen) || 0);
      open(start ? start.x + start.width / 2 : 0);
      const isUnderWay = moment.overlay || moment.step < stepCount("graph") - 1;
      show(chosen ?? (isUnderWay ? focus : undefined), false, true);
    } else if (chosen !== before.chosen) show(chosen, true);
    else if (stepOf(moment) !== stepOf(before.scene.moment) && following.peek()) show(focus);
  }, [picture, moment, chosen]);
  // On a narrow screen the Node panel takes its room from the stage, and may cover its own node.
  const { height } = cameraOf(doc).stageSize.value;
  useLayoutEffect(() => show(chosen, false, true), [height]);
  useLayoutEffect(() => {
    if (cue.value === cued.current) return;
    cued.current = cue.value;
    // The step that was asked for may not have arrived yet.
    following.value = true;
    show(chosen, true);
    show(focus, true);
  }, [cue.value]);
}

const stepOf = ({ overlay, step }: SceneProps["moment"]) => overlay?.step ?? step;

/** A node's box. For a folded node, that of a use: one that is built, and the nearest to `seen`. */
function boxFor({ nodes, picture, moment }: SceneProps, node: number, seen?: Rect) {
  const all = standIns(nodes, picture, node);
  const built = all.filter((id) => nodes.get(id).step <= moment.step);
  const boxes = (built.length > 0 ? built : all).flatMap((id) => picture.box(id) ?? []);
  if (!seen) return boxes[0];
  const distance = ({ x, y }: Rect) =>
    Math.max(seen.x - x, x - seen.x - seen.width, 0) + Math.abs(y - seen.y - seen.height / 2);
  return boxes.sort((a, b) => distance(a) - distance(b))[0];
}
