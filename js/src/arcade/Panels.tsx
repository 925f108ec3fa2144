// What the arcade adds to a board: lives, the clock and power-ups; the count-in; and its controls.

import { useEffect, useState } from "preact/hooks";
import type { Live } from "../board/useBoard";
import { Icon } from "../components/Icon";
import { titled } from "../components/looks";
import type { Dashboard, Speed } from "../protocol";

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

/** Milliseconds with no tick, after which no other view can be running the run. */
const SETTLED = 700;

/** Why the worms are not moving, if they are not. */
export function useRunStatus({ arcade, state, device }: Live) {
  const steering = state.prompt.kind === "arcade";
  const [settledAt, settle] = useState(state.node);
  useEffect(() => {
    if (!steering) return;
    const timer = setTimeout(() => settle(state.node), SETTLED);
    return () => clearTimeout(timer);
  }, [state.node, steering]);
  if (!steering) return null;
  if (arcade.count) {
    return (
      <p class="wu-run-status" aria-live="assertive">
        Ready…{" "}
        <strong key={arcade.count} class="wu-count-in">
          {arcade.count}
        </strong>
      </p>
    );
  }
  const idle = !arcade.running && arcade.speed !== "step" && !state.ahead;
  const paused = idle && !!state.run?.seconds && settledAt === state.node;
  const goOn = device === "touch" ? "Paused. Steer to go on." : "Paused. Press Space to go on.";
  const text = arcade.stunned ? "Ouch! Steer another way to go on." : paused && goOn;
  return text ? (
    <p class="wu-run-status" role="status">
      {text}
    </p>
  ) : null;
}

export const Stars = ({ stars }: { stars: number }) => (
  <span class="wu-stars" role="img" aria-label={`Stars: ${stars} of 3`}>
    {"★".repeat(stars).padEnd(3, "☆")}
  </span>
);

const SPEEDS: Record<Speed, string> = {
  step: "Step by step",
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

export const RunControls = ({
  live: { arcade, state, fit, act },
  crashed,
}: {
  live: Live;
  crashed: boolean;
}) => (
  <>
    {crashed && !arcade.running && (
      <button type="button" class="wu-button" onClick={() => act({ type: "before-crash" })}>
        Before the crash
      </button>
    )}
    <span class="wu-pad" hidden={fit.thumb}>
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
        {arcade.running ? "Pause" : state.run?.seconds ? "Go on" : "Start"}
      </button>
    )}
  </>
);
