// What is said of each piece of a course. Each is whole, since nouns have genders and cases.
import type { PieceKind } from "../protocol";
import { phrase } from "../words";

const OBSTACLES = {
  rock: {
    name: phrase("Rock"),
    add: phrase("Add rock"),
    at: phrase("Rock at {point}"),
    remove: phrase("Remove the rock at {point}"),
    shrink: phrase("Shrink the rock at {point}"),
    enlarge: phrase("Enlarge the rock at {point}"),
  },
  wall: {
    name: phrase("Wall"),
    add: phrase("Add wall"),
    at: phrase("Wall at {point}"),
    remove: phrase("Remove the wall at {point}"),
    shrink: phrase("Shrink the wall at {point}"),
    enlarge: phrase("Enlarge the wall at {point}"),
  },
  patrol: {
    name: phrase("Patrol"),
    add: phrase("Add patrol"),
    at: phrase("Patrol at {point}"),
    remove: phrase("Remove the patrol at {point}"),
    shrink: phrase("Shrink the patrol at {point}"),
    enlarge: phrase("Enlarge the patrol at {point}"),
  },
};

const POWER_UPS = {
  speed: {
    name: phrase("Speed"),
    add: phrase("Add speed"),
    at: phrase("Speed at {point}"),
    remove: phrase("Remove the speed at {point}"),
    place: phrase("A power-up: speed"),
    lasts: phrase("speed {left}"),
  },
  invincible: {
    name: phrase("Invincible"),
    add: phrase("Add invincible"),
    at: phrase("Invincible at {point}"),
    remove: phrase("Remove the invincible at {point}"),
    place: phrase("A power-up: invincible"),
    lasts: phrase("invincible {left}"),
  },
  push: {
    name: phrase("Push"),
    add: phrase("Add push"),
    at: phrase("Push at {point}"),
    remove: phrase("Remove the push at {point}"),
    place: phrase("A power-up: push"),
    lasts: phrase("push {left}"),
  },
};

export const PIECES = { ...OBSTACLES, ...POWER_UPS } satisfies Record<PieceKind, object>;

export const powerUpWords = (kind: string) => POWER_UPS[kind as keyof typeof POWER_UPS];
