// The places on the table that have names, for the keys to jump between.

import type { LookView, Point, Scene } from "../protocol";
import { phrase, type Say } from "../words";
import { between, distance } from "./geometry";
import { powerUpWords } from "./pieceWords";

export interface Place {
  at: Point;
  name: string;
}

const MARKS = { arrow: phrase("Arrow"), ring: phrase("Ring"), label: phrase("Label") };

/** Where a comma marks the decimals, a language needs something else between the two. */
export const pointInWords = (say: Say, [x, y]: Point) =>
  say("{x}, {y}", { x: Number(x.toFixed(1)), y: Number(y.toFixed(1)) });

/** With `grips`, every place that a piece can be taken by. */
export function places(
  say: Say,
  looks: Record<string, LookView>,
  scene: Scene,
  grips: boolean,
): Place[] {
  const found: Place[] = [];
  const add = (name: string, at?: Point | false) => at && found.push({ at, name });
  for (const [colour, worm] of Object.entries(scene.worms)) {
    const player = looks[colour]?.name ?? "";
    add(say("{player}'s head", { player }), worm[0]);
    add(say("{player}'s middle", { player }), grips && worm[3]);
    add(say("{player}'s tail", { player }), grips && worm.at(-1));
  }
  add(say("Post A"), scene.finish[0]);
  add(say("Post B"), scene.finish[1]);
  for (const at of scene.start) add(say("A start post"), grips && at);
  for (const { ends, track } of scene.obstacles) {
    const wall = distance(...ends) > 0;
    add(wall ? say("A wall") : say("A rock"), between(...ends, 0.5));
    for (const at of ends) add(say("A wall's end"), grips && wall && at);
    add(say("The end of a patrol"), grips && track?.[1]);
  }
  for (const { at, kind } of scene.powerUps) add(say(powerUpWords(kind).place), at);
  for (const { kind, points, text = "" } of scene.marks)
    add(`${say(MARKS[kind])} ${text}`.trim(), points.at(-1));
  return found;
}
