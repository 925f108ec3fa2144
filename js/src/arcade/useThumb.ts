// Steering by a drag anywhere on the table. The worm goes the way that the thumb is going.
import { useRef } from "preact/hooks";
import type { Gesture } from "../input/useHand";
import type { Point } from "../protocol";
import { bearing, between, distance, signed, wrapped } from "../table/geometry";
import type { Arcade } from "./useArcade";

/** Pixels: a drag shorter than `LEAST` is a tap, and the anchor trails by no more than `LEASH`. */
const [LEAST, LEASH] = [12, 36];
/** Degrees. A resting thumb trembles by less than this. */
const LEAST_TURN = 12;

/** It works in pixels, because the table slides under the thumb. A tap steers towards that spot. */
export function useThumb(arcade: Arcade, head: Point | undefined, turned: boolean): Gesture {
  const drag = useRef<{ anchor: Point; spot: Point; heading?: number } | null>(null);
  return {
    press(spot, { pixel }) {
      drag.current = { anchor: pixel, spot };
    },
    move(_, { pixel }) {
      if (!drag.current) return;
      const { anchor, heading: was } = drag.current;
      const pixels = distance(anchor, pixel);
      // The screen's y axis points down.
      const heading = wrapped(Math.round(-bearing(anchor, pixel)) - (turned ? 90 : 0));
      if (pixels > LEASH) drag.current.anchor = between(pixel, anchor, LEASH / pixels);
      if (pixels < LEAST || (was !== undefined && Math.abs(signed(heading - was)) < LEAST_TURN))
        return;
      drag.current.heading = heading;
      arcade.aim(heading);
    },
    release() {
      const tap = drag.current?.heading === undefined && drag.current?.spot;
      if (tap && head) arcade.aim(wrapped(Math.round(bearing(head, tap))));
      drag.current = null;
    },
    cancel() {
      drag.current = null;
    },
  };
}
