// What the arcade adds to a board: lives, the clock and power-ups; the count-in; and its controls.

import { Icon } from "../components/Icon";
import { titled } from "../components/looks";
import type { Dashboard, Speed } from "../protocol";
import type { Arcade } from "./useArcade";

export const Gauges = ({ run: { lives, seconds, effects } }: { run: Dashboard }) => (
  <span class="wu-gauges">
    <span class="wu-lives" role="img" aria-label={`Lives: ${lives}`}>
      {"♥".repeat(lives).padEnd(3, "♡")}
    </span>
    <b>{seconds.toFixed(1)} s</b>
    {effects.map(({ kind, left, of }) => (
      <span class="wu-effect">
        {titled(kind)} <progress max={of} value={left} /> {left}
      </span>
    ))}
  </span>
);

export const Overlay = ({ run, count }: { run: Dashboard; count: number }) => (
  <>
    {run.hit !== null && <div key={run.hit} class="wu-ouch" />}
    {count > 0 && (
      <strong key={count} class="wu-count-in" aria-live="assertive">
        {count}
      </strong>
    )}
  </>
);

const SPEEDS: Record<Speed, string> = {
  step: "One step a key",
  gentle: "Gentle",
  usual: "Usual speed",
  fast: "Fast",
};

const ARROWS = {
  Left: "M10 4L6 8l4 4",
  Up: "M4 10l4-4 4 4",
  Down: "M4 6l4 4 4-4",
  Right: "M6 4l4 4-4 4",
};

export const Controls = ({ arcade, begun }: { arcade: Arcade; begun: boolean }) => (
  <>
    <span class="wu-pad">
      {Object.entries(ARROWS).map(([way, d]) => (
        <button
          type="button"
          class="wu-button"
          aria-label={`Steer ${way.toLowerCase()}`}
          tabIndex={-1}
          onPointerDown={() => arcade.press(`Arrow${way}`)}
          onPointerUp={() => arcade.release(`Arrow${way}`)}
          onPointerLeave={() => arcade.release(`Arrow${way}`)}
        >
          <Icon d={d} />
        </button>
      ))}
    </span>
    <select
      class="wu-field"
      aria-label="Speed"
      value={arcade.speed}
      onChange={(event) => arcade.setSpeed(event.currentTarget.value as Speed)}
    >
      {Object.entries(SPEEDS).map(([speed, text]) => (
        <option value={speed}>{text}</option>
      ))}
    </select>
    {arcade.speed !== "step" && (
      <button
        type="button"
        class="wu-button wu-main wu-go"
        title="Key: Space"
        onClick={arcade.running ? arcade.pause : arcade.start}
      >
        {arcade.running ? "Pause" : begun ? "Go on" : "Start"}
      </button>
    )}
  </>
);
