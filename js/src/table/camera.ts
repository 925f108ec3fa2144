// Chooses the part of the table to show. Sizes here lie along the table's axes, even if it is turned.

import type { Size } from "../board/size";
import type { Box, Point, Scene } from "../protocol";
import { clamp } from "./geometry";

/** The table's point at the middle of the view, and the pixels in one unit. */
export interface Camera {
  x: number;
  y: number;
  scale: number;
}

/** Pixels in a unit. Below `steerable`, steering is fiddly, and the view closes in on the action. */
interface Limits {
  steerable: number;
  closest: number;
  /** How far a head that is followed lies behind the middle, where 1 is the view's edge. */
  ahead: number;
}

export const USUAL: Limits = { steerable: 15, closest: 32, ahead: 0.3 };

/** A little slack, so that the next segment does not move the camera again. */
const SLACK = 0.97;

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
  scale: Math.min(scaleFor(box, size), USUAL.closest),
});

export const holds = (outer: Box, inner: Box) =>
  outer[0] <= inner[0] && outer[1] <= inner[1] && outer[2] >= inner[2] && outer[3] >= inner[3];

export const joined = (a: Box, b: Box): Box => [
  Math.min(a[0], b[0]),
  Math.min(a[1], b[1]),
  Math.max(a[2], b[2]),
  Math.max(a[3], b[3]),
];

export const around = ([x, y]: Point, by: number): Box => [x - by, y - by, x + by, y + by];

export const sees = (view: Box, at: Point) => holds(view, around(at, 0));

/** As much of a box as fits at this scale, with a head in it and more room ahead than behind. */
function following(box: Box, size: Size, head: Point, scale: number, ahead: number): Camera {
  const [left, bottom, right, top] = joined(box, around(head, 4));
  const [across, up] = [size.width / scale / 2, size.height / scale / 2];
  const slid = (at: number, half: number, from: number, to: number) =>
    to - from <= 2 * half ? (from + to) / 2 : clamp(at, from + half, to - half);
  return {
    x: slid(head[0] + ahead * across, across, left, right),
    y: slid(head[1], up, bottom, top),
    scale,
  };
}

/**
 * Everything if it fits, and otherwise the action. While a person steers a `head`, that is never
 * too small to steer. The present camera stays if it will do.
 */
export function aim(
  { everything, action }: Scene,
  size: Size,
  present?: Camera,
  head?: Point,
  { steerable, closest, ahead } = USUAL,
): Camera {
  const all = joined(everything, action);
  const fits = (box: Box) => SLACK * scaleFor(box, size) >= steerable;
  if (head && !fits(action)) return following(action, size, head, steerable, ahead);
  const needed = fits(all) ? all : action;
  const scale = Math.min(scaleFor(needed, size), fits(all) ? closest : steerable + 4);
  const least = Math.max(0.85 * scale, head ? steerable : 0);
  if (present && present.scale >= least && holds(visible(present, size), needed)) return present;
  const loose = SLACK * scale;
  const [across, up] = [size.width / loose / 2, size.height / loose / 2];
  return {
    x: clamp((all[0] + all[2]) / 2, needed[2] - 0.98 * across, needed[0] + 0.98 * across),
    y: clamp((all[1] + all[3]) / 2, needed[3] - 0.98 * up, needed[1] + 0.98 * up),
    scale: loose,
  };
}
