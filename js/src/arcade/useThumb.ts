// Steering by a drag anywhere on the table. The worm goes the way that the thumb is going.
import { useRef } from "preact/hooks";
import type { Gesture } from "../input/usePointer";
import type { Point } from "../protocol";
import { bearing, between, distance, signed, wrapped } from "../table/geometry";
import type { Arcade } from "./useArcade";

/** Pixels. A shorter drag is a tap. */
const LEAST_DRAG = 12;
/** Pixels: how far the anchor may trail behind the thumb. */
const MOST_TRAIL = 36;
/** Degrees. A resting thumb trembles by less than this. */
const LEAST_TURN = 12;

/** It works in pixels, because the table slides under the thumb. A tap steers towards that spot. */
export function useThumb(arcade: Arcade, head: Point | undefined, turned: boolean): Gesture {
  const drag = useRef<{ anchor: Point; spot: Point; heading?: number } | null>(null);
  return {
    grips: () => arcade.running,
    press(spot, { pixel }) {
      drag.current = { anchor: pixel, spot };
    },
    move(_, { pixel }) {
      if (!drag.current) return;
      const { anchor, heading: was } = drag.current;
      const pixels = distance(anchor, pixel);
      // The screen's y axis points down.
      const heading = wrapped(Math.round(-bearing(anchor, pixel)) - (turned ? 90 : 0));
      if (pixels > MOST_TRAIL) drag.current.anchor = between(pixel, anchor, MOST_TRAIL / pixels);
      if (
        pixels < LEAST_DRAG ||
        (was !== undefined && Math.abs(signed(heading - was)) < LEAST_TURN)
      )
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
