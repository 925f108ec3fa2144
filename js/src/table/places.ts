// The places on the table that have names, for the keys to jump between.

import { titled } from "../components/looks";
import type { Point, Scene } from "../protocol";
import { between, distance } from "./geometry";

export interface Place {
  at: Point;
  name: string;
}

export const pointInWords = (at: Point) => at.map((n) => Number(n.toFixed(1))).join(", ");

/** With `grips`, every place that a piece can be taken by. */
export function places(scene: Scene, grips: boolean): Place[] {
  const found: Place[] = [];
  const add = (name: string, at?: Point | false) => at && found.push({ at, name });
  for (const [colour, worm] of Object.entries(scene.worms)) {
    add(`${titled(colour)}'s head`, worm[0]);
    add(`${titled(colour)}'s middle`, grips && worm[3]);
    add(`${titled(colour)}'s tail`, grips && worm.at(-1));
  }
  add("Post A", scene.finish[0]);
  add("Post B", scene.finish[1]);
  for (const at of scene.start) add("A start post", grips && at);
  for (const { ends, track } of scene.obstacles) {
    const wall = distance(...ends) > 0;
    add(wall ? "A wall" : "A rock", between(...ends, 0.5));
    for (const at of ends) add("A wall's end", grips && wall && at);
    add("The end of a patrol", grips && track?.[1]);
  }
  for (const { at, kind } of scene.powerUps) add(`A power-up: ${kind}`, at);
  for (const { kind, points, text = "" } of scene.marks)
    add(`${titled(kind)} ${text}`.trim(), points.at(-1));
  return found;
}
