// A tail segment in the air, on its way to the head.
// It lies over the table, and the browser moves it by itself, so the table is not painted again.

import { useLayoutEffect, useRef } from "preact/hooks";
import { eased } from "../../browser/animation";
import { useLook, usePaint } from "../../components/looks";
import type { Box } from "../../protocol";
import { between } from "../geometry";
import type { Lift } from "../motion";
import { useUp } from "./Label";
import { disc, symbol } from "./Worm";

/** Pixels in a unit, as the segment is drawn before it is scaled. `table.css` has this too. */
const UNIT = 64;
const SHARES = Array.from({ length: 11 }, (_, k) => k / 10);

interface Props {
  lift: Lift;
  gloss: string;
  view: Box;
  /** Pixels in a unit, on the screen. */
  scale: number;
  turned?: boolean;
}

export function Lifted({ lift, gloss, view, scale, turned }: Props) {
  const air = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const flights = [...(air.current?.children ?? [])].map((piece, rises) => {
      const frames = SHARES.map((share) => {
        const [x, y] = between(lift.from, lift.to, eased(share));
        const height = rises * Math.sin(Math.PI * share);
        const at = `${x * UNIT}px, ${(y + 1.35 * height) * UNIT}px`;
        return { transform: `translate(${at}) scale(${1 + 0.35 * height})` };
      });
      const { duration, share } = lift;
      return piece.animate(frames, { duration, delay: -share * duration, fill: "both" });
    });
    return () => {
      for (const flight of flights) flight.cancel();
    };
  }, [lift.to]);

  const [left, , right, top] = view;
  const turn = turned ? `translateY(${(right - left) * scale}px) rotate(-90deg)` : "";
  const transform = `${turn} scale(${scale / UNIT}, ${-scale / UNIT}) translate(${-left * UNIT}px, ${-top * UNIT}px)`;
  return (
    <div ref={air} class="wu-lifted" style={{ ...usePaint(lift.colour), transform }}>
      <div>
        <svg viewBox="-1 -1 2 2" aria-hidden="true">
          <circle class="wu-shadow" r="0.45" cx="0.07" cy="-0.13" />
        </svg>
      </div>
      <div>
        <svg viewBox="-1 -1 2 2" aria-hidden="true">
          {disc(gloss)}
          {symbol(useLook(lift.colour), useUp())}
        </svg>
      </div>
    </div>
  );
}
