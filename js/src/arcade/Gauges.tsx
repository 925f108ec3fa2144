// How a run stands: its lives, its clock and its power-ups, and at the end its stars.

import type { Dashboard } from "../protocol";
import { powerUpWords } from "../table/pieceWords";
import { useSay } from "../words";

const TENTHS = { minimumFractionDigits: 1, maximumFractionDigits: 1, useGrouping: false };

export const Gauges = ({ run: { lives, seconds, effects } }: { run: Dashboard }) => {
  const say = useSay();
  return (
    <span class="wu-gauges">
      <span class="wu-lives" role="img" aria-label={say("Lives: {lives}", { lives })}>
        {"♥".repeat(lives).padEnd(3, "♡")}
      </span>
      <b>{say("{seconds} s", { seconds: seconds.toLocaleString(say.language, TENTHS) })}</b>
      {effects.map(({ kind, left, of }) => (
        <span class="wu-effect">
          {say(powerUpWords(kind).name)} <progress max={of} value={left} /> {left}
        </span>
      ))}
    </span>
  );
};

export const Stars = ({ stars }: { stars: number }) => {
  const say = useSay();
  return (
    <span class="wu-stars" role="img" aria-label={say("Stars: {stars} of 3", { stars })}>
      {"★".repeat(stars).padEnd(3, "☆")}
    </span>
  );
};
