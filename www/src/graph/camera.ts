/** Which part of the drawing is on screen. d3-zoom owns the gestures, and this mirrors its state. */

import { batch, signal } from "@preact/signals";
import { type Selection, select } from "d3-selection";
import { type D3ZoomEvent, zoom, zoomIdentity } from "d3-zoom";
import { perDoc } from "../model/index.ts";
import { embedded } from "../shell/embed.ts";
import { createGlide } from "./glide.ts";
import type { Point, Rect } from "./model/geometry.ts";

/** The smallest scale at which a drawing opens, so that its text can be read. */
const LEGIBLE = 0.85;
const LARGEST = 3;
/** In screen pixels: how far past the edges to draw, and how far inside them to keep a node. */
const OVERSCAN = 60;
const COMFORT = 56;
const SIDE_COMFORT = 8;
const WHEEL_LINE = 16;

export const cameraOf = perDoc(createCamera);

/** In an iframe, one finger and the wheel are left to scroll the host. */
function isGesture(event: MouseEvent | TouchEvent): boolean {
  if ("touches" in event) return !embedded || event.touches.length > 1;
  return event.type === "wheel" ? event.ctrlKey || event.metaKey : !event.button;
}

export function createCamera() {
  const transform = signal(zoomIdentity);
  const stageSize = signal({ width: 0, height: 0 });
  /** Covers the screen with some to spare, so it changes only now and then during a pan. */
  const drawnArea = signal<Rect>({ x: 0, y: 0, width: 0, height: 0 });
  const following = signal(true);

  let stage: Selection<HTMLElement, unknown, null, undefined> | undefined;
  let content: Rect = { x: 0, y: 0, width: 1, height: 1 };

  const glide = createGlide(({ x, y }) => stage?.call(gestures.translateBy, -x, -y));
  const gestures = zoom<HTMLElement, unknown>()
    .filter(isGesture)
    .wheelDelta(({ deltaY }: WheelEvent) => -Math.max(-30, Math.min(deltaY, 30)) / 100)
    .clickDistance(4)
    // d3-zoom would measure the element, which forces a layout in the middle of a step.
    .extent(() => [
      [0, 0],
      [stageSize.peek().width, stageSize.peek().height],
    ])
    .on("zoom", (event: D3ZoomEvent<HTMLElement, unknown>) =>
      batch(() => {
        if (event.sourceEvent) glide.stop();
        transform.value = event.transform;
        coverScreen();
      }),
    );

  /** Returns the function that lets go of the element. */
  function attach(element: HTMLElement): () => void {
    const measure = () => {
      stageSize.value = { width: element.clientWidth, height: element.clientHeight };
      limitTo(content);
      coverScreen();
    };
    const observer = new ResizeObserver(measure);
    observer.observe(element);
    stage = select(element).call(gestures).on("dblclick.zoom", null);
    stage.on("wheel.pan", scroll, { passive: false });
    measure();
    return () => {
      observer.disconnect();
      glide.stop();
      stage = undefined;
    };
  }

  function visibleArea(): Rect {
    const [{ x, y, k }, { width, height }] = [transform.value, stageSize.value];
    return { x: -x / k, y: -y / k, width: width / k, height: height / k };
  }

  /** Keeps some of the drawing on screen. */
  function limitTo(bounds: Rect): void {
    content = bounds;
    const { width, height } = stageSize.peek();
    gestures.scaleExtent([Math.min(fittingScale(), 0.5), LARGEST]).translateExtent([
      [-width * 0.8, -height * 0.8],
      [bounds.width + width * 0.8, bounds.height + height * 0.8],
    ]);
  }

  function fit(): void {
    show(fittingScale(), content.width / 2);
  }

  /** As much as can be read, from the top, around `x` if it is too wide. */
  function open(x: number): void {
    const widthScale = Math.min(stageSize.peek().width / content.width, 1);
    const whole = fittingScale();
    show(whole >= LEGIBLE ? whole : Math.max(widthScale, LEGIBLE), x);
  }

  function zoomBy(factor: number): void {
    stage?.call(gestures.scaleBy, factor);
  }

  function actualSize(): void {
    stage?.call(gestures.scaleTo, 1);
  }

  /** In screen pixels. */
  function panBy(x: number, y: number): void {
    const { k } = transform.peek();
    glide.stop();
    stage?.call(gestures.translateBy, -x / k, -y / k);
  }

  /** Puts one point of the drawing where another was on screen. */
  function keepInPlace(from: Point, to: Point): void {
    stage?.call(gestures.translateBy, from.x - to.x, from.y - to.y);
  }

  function centreOn({ x, y }: Point): void {
    glide.stop();
    stage?.call(gestures.translateTo, x, y);
  }

  /**
   * Moves just far enough to show the box, and zooms in if it could not be read. One that is more
   * than a screen away is centred instead, since nothing that is in view would stay.
   */
  function reveal(box: Rect, { legibly = false, atOnce = false } = {}): void {
    if (legibly && transform.peek().k < 0.5) actualSize();
    const [seen, { k }, pending] = [visibleArea(), transform.peek(), glide.left()];
    const shift = (start: "x" | "y", length: "width" | "height", comfort: number) => {
      const [from, room] = [seen[start] + pending[start], seen[length]];
      const spare = Math.max((room - box[length]) / 2, 0);
      const margin = Math.max(Math.min(comfort / k, spare / 2), SIDE_COMFORT / k);
      const [first, last] = [box[start] + box[length] + margin - room, box[start] - margin];
      const nearest = Math.min(Math.max(from, first), last);
      const wanted = Math.abs(nearest - from) > room ? box[start] - spare : nearest;
      // It need not go past the drawing's edge, nor come back from there.
      const [least, most] = [Math.min(from, 0), Math.max(from, content[length] - room)];
      return Math.min(Math.max(wanted, least), most) - from;
    };
    const [x, y] = [shift("x", "width", SIDE_COMFORT), shift("y", "height", COMFORT)];
    if (Math.abs(x) + Math.abs(y) < 0.5) return;
    // Only the last screenful of a long way glides: each frame before it would be all new.
    const beyond = (distance: number, room: number) =>
      Math.sign(distance) * Math.max(Math.abs(distance) - room, 0);
    const leap = { x: beyond(x, seen.width), y: beyond(y, seen.height) };
    batch(() => {
      if (leap.x || leap.y) keepInPlace({ x: 0, y: 0 }, leap);
      glide.by({ x: x - leap.x, y: y - leap.y }, { atOnce });
    });
  }

  function fittingScale(): number {
    const { width, height } = stageSize.peek();
    return Math.min(width / content.width, height / content.height, 1) || 1;
  }

  function show(scale: number, aroundX: number): void {
    const { width, height } = stageSize.peek();
    const [spareX, spareY] = [width - content.width * scale, height - content.height * scale];
    const x = spareX >= 0 ? spareX / 2 : Math.max(spareX, Math.min(0, width / 2 - aroundX * scale));
    const moved = zoomIdentity.translate(Math.round(x), Math.round(Math.max(0, spareY / 2)));
    glide.stop();
    stage?.call(gestures.transform, moved.scale(scale));
  }

  function scroll(event: WheelEvent): void {
    const isForHost = embedded && Math.abs(event.deltaY) >= Math.abs(event.deltaX);
    if (event.ctrlKey || event.metaKey || isForHost) return;
    event.preventDefault();
    const unit = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : WHEEL_LINE;
    panBy(event.deltaX * unit, event.deltaY * unit);
  }

  function coverScreen(): void {
    const [seen, drawn, spare] = [visibleArea(), drawnArea.peek(), OVERSCAN / transform.peek().k];
    const covers = (start: "x" | "y", length: "width" | "height") =>
      drawn[start] <= seen[start] &&
      drawn[start] + drawn[length] >= seen[start] + seen[length] &&
      drawn[length] <= 1.5 * (seen[length] + 2 * spare);
    if (covers("x", "width") && covers("y", "height")) return;
    // After a leap everything is new, so the spare waits for the first pan.
    const isLeap = seen.y > drawn.y + drawn.height || seen.y + seen.height < drawn.y;
    const margin = isLeap ? 0 : spare;
    drawnArea.value = {
      x: seen.x - margin,
      y: seen.y - margin,
      width: seen.width + 2 * margin,
      height: seen.height + 2 * margin,
    };
  }

  return {
    transform,
    stageSize,
    drawnArea,
    following,
    attach,
    visibleArea,
    limitTo,
    fit,
    open,
    zoomBy,
    actualSize,
    panBy,
    keepInPlace,
    centreOn,
    reveal,
  };
}
