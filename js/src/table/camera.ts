// Chooses the part of the table to show.

import type { Size } from "../board/size";
import type { Box, Point, Scene } from "../protocol";
import { clamp } from "./geometry";

/** The table's point at the middle of the view, and the pixels in one unit. */
export interface Camera {
  x: number;
  y: number;
  scale: number;
}

/** Below this, steering is fiddly, and the view closes in on the action. */
const STEERABLE = 15;
const CLOSEST = 32;

const scaleFor = ([left, bottom, right, top]: Box, { width, height }: Size) =>
  Math.min(width / (right - left), height / (top - bottom));

export function visible({ x, y, scale }: Camera, { width, height }: Size): Box {
  const [across, up] = [width / scale / 2, height / scale / 2];
  return [x - across, y - up, x + across, y + up];
}

/** A camera that shows all of a box, however small that makes it. */
export const fitted = (box: Box, size: Size): Camera => ({
  x: (box[0] + box[2]) / 2,
  y: (box[1] + box[3]) / 2,
  scale: Math.min(scaleFor(box, size), CLOSEST),
});

export const holds = (outer: Box, inner: Box) =>
  outer[0] <= inner[0] && outer[1] <= inner[1] && outer[2] >= inner[2] && outer[3] >= inner[3];

export const joined = (a: Box, b: Box): Box => [
  Math.min(a[0], b[0]),
  Math.min(a[1], b[1]),
  Math.max(a[2], b[2]),
  Math.max(a[3], b[3]),
];

export const sees = (view: Box, [x, y]: Point) => holds(view, [x, y, x, y]);

/** Everything if it fits, and the action at least. The present camera stays if it will do. */
export function aim({ everything, action }: Scene, size: Size, present?: Camera): Camera {
  const all = joined(everything, action);
  const roomy = scaleFor(all, size) >= STEERABLE;
  const needed = roomy ? all : action;
  const scale = Math.min(scaleFor(needed, size), roomy ? CLOSEST : STEERABLE + 4);
  if (present && present.scale > 0.85 * scale && holds(visible(present, size), needed)) {
    return present;
  }
  // A little slack, so that the next segment does not move the camera again.
  const loose = 0.97 * scale;
  const [across, up] = [size.width / loose / 2, size.height / loose / 2];
  return {
    x: clamp((all[0] + all[2]) / 2, needed[2] - 0.98 * across, needed[0] + 0.98 * across),
    y: clamp((all[1] + all[3]) / 2, needed[3] - 0.98 * up, needed[1] + 0.98 * up),
    scale: loose,
  };
}
