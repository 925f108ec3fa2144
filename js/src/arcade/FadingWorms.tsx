// A worm that is out, or home, fades from the table, so that it is seen to go.
import { useEffect, useRef, useState } from "preact/hooks";
import type { Pieces } from "../protocol";
import { Worm } from "../table/pieces/Worm";

const FADE = 1200; // milliseconds, as in arcade.css

export function FadingWorms({
  worms,
  home,
  id,
}: {
  worms: Pieces["worms"];
  home: string[];
  id: string;
}) {
  const before = useRef(worms);
  const [gone, setGone] = useState<[string, Pieces["worms"][string]][]>([]);
  useEffect(() => {
    const left = Object.entries(before.current).filter(([colour]) => !worms[colour]);
    before.current = worms;
    if (left.length) setGone(left);
  }, [worms]);
  useEffect(() => {
    if (!gone.length) return;
    const timer = setTimeout(() => setGone([]), FADE);
    return () => clearTimeout(timer);
  }, [gone]);
  return (
    <>
      {gone.map(([colour, segments]) => (
        <g key={colour} class="wu-leaving">
          <Worm
            {...{ colour, segments }}
            gloss={`${id}-gone-${colour}`}
            mood={home.includes(colour) ? "happy" : "flinching"}
          />
        </g>
      ))}
    </>
  );
}
