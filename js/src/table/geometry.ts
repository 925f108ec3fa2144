// Drawing arithmetic, in the table's units. None of it decides what is legal.
import type { Arc, Line, Point, Post } from "../protocol";

export const mix = (from: number, to: number, share: number) => from + (to - from) * share;

export const clamp = (value: number, least: number, most: number) =>
  Math.min(Math.max(value, least), most);

export const between = (a: Point, b: Point, share: number): Point => [
  mix(a[0], b[0], share),
  mix(a[1], b[1], share),
];

export const distance = (a: Point, b: Point) => Math.hypot(b[0] - a[0], b[1] - a[1]);

export function nearestOn([a, b]: Line, [x, y]: Point) {
  const dot = (x - a[0]) * (b[0] - a[0]) + (y - a[1]) * (b[1] - a[1]);
  return between(a, b, clamp(dot / (distance(a, b) ** 2 || 1), 0, 1));
}

export const bearing = (from: Point, to: Point) =>
  (Math.atan2(to[1] - from[1], to[0] - from[0]) * 180) / Math.PI;

export function along([x, y]: Point, degrees: number, length: number): Point {
  const radians = (degrees * Math.PI) / 180;
  return [x + length * Math.cos(radians), y + length * Math.sin(radians)];
}

/** An angle from 0 up to 360. */
export const wrapped = (degrees: number) => ((degrees % 360) + 360) % 360;

/** An angle as people say it: -10 rather than 350. */
export const signed = (degrees: number) => 180 - wrapped(180 - degrees);

export const within = (arcs: Arc[], degrees: number) =>
  arcs.some(([first, last]) => first <= wrapped(degrees) && wrapped(degrees) <= last);

/** The seats' figures at a swing, out of those at each degree where they change. */
export const atDegree = (figures: [number, number[]][], degrees: number) =>
  figures.findLast(([from]) => from <= wrapped(degrees))?.[1];

export const otherPost = (post: Post): Post => (post === "A" ? "B" : "A");

/** The held post, and then the one that swings. */
export const heldFirst = ([a, b]: Line, hold: Post): Line => (hold === "A" ? [a, b] : [b, a]);

export function swung(finish: Line, hold: Post, degrees: number): Line {
  const [held, free] = heldFirst(finish, hold);
  return heldFirst([held, along(held, bearing(held, free) + degrees, distance(held, free))], hold);
}

/** An SVG path that fills a ring between two radii, over each run of whole degrees. */
export function sectors(centre: Point, inner: number, outer: number, arcs: Arc[], turn = 0) {
  const at = (degrees: number, radius: number) => along(centre, degrees + turn, radius).join(" ");
  return arcs
    .map(([first, last]) => {
      const [from, middle, to] = [first - 0.5, (first + last) / 2, last + 0.5];
      // Two arcs a side, because one cannot draw a full circle.
      const out = (end: number) => `A${outer} ${outer} 0 0 1 ${at(end, outer)}`;
      const back = (end: number) => `A${inner} ${inner} 0 0 0 ${at(end, inner)}`;
      return `M${at(from, outer)}${out(middle)}${out(to)}L${at(to, inner)}${back(middle)}${back(from)}Z`;
    })
    .join("");
}
