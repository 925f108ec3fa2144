// What the arcade adds to a board: lives, the clock and power-ups; the count-in; and its controls.

import { useEffect, useState } from "preact/hooks";
import type { Live } from "../board/useBoard";
import { Icon } from "../components/Icon";
import { keyTip } from "../input/keyTips";
import type { Dashboard, Speed } from "../protocol";
import { powerUpWords } from "../table/pieceWords";
import { phrase, useSay } from "../words";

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

/** Milliseconds with no tick, after which no other view can be running the run. */
const SETTLED = 700;

/** Why the worms are not moving, if they are not. */
export function useRunStatus({ arcade, state, device }: Live) {
  const say = useSay();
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
        {say("Ready…")}{" "}
        <strong key={arcade.count} class="wu-count-in">
          {arcade.count}
        </strong>
      </p>
    );
  }
  const idle = !arcade.running && arcade.speed !== "step" && !state.ahead;
  const paused = idle && !!state.run?.seconds && settledAt === state.node;
  const goOn =
    device === "touch" ? say("Paused. Steer to go on.") : say("Paused. Press Space to go on.");
  const text = arcade.stunned ? say("Ouch! Steer another way to go on.") : paused && goOn;
  return text ? (
    <p class="wu-run-status" role="status">
      {text}
    </p>
  ) : null;
}

export const Stars = ({ stars }: { stars: number }) => {
  const say = useSay();
  return (
    <span class="wu-stars" role="img" aria-label={say("Stars: {stars} of 3", { stars })}>
      {"★".repeat(stars).padEnd(3, "☆")}
    </span>
  );
};

const SPEEDS: Record<Speed, string> = {
  step: phrase("Step by step"),
  gentle: phrase("Gentle"),
  usual: phrase("Usual speed"),
  fast: phrase("Fast"),
};

const ARROWS = [
  ["ArrowLeft", phrase("Steer left"), "M10 4L6 8l4 4"],
  ["ArrowUp", phrase("Steer up"), "M4 10l4-4 4 4"],
  ["ArrowDown", phrase("Steer down"), "M4 6l4 4 4-4"],
  ["ArrowRight", phrase("Steer right"), "M6 4l4 4-4 4"],
] as const;

export const RunControls = ({
  live: { arcade, state, fit, act },
  crashed,
}: {
  live: Live;
  crashed: boolean;
}) => {
  const say = useSay();
  return (
    <>
      {crashed && !arcade.running && (
        <button type="button" class="wu-button" onClick={() => act({ type: "before-crash" })}>
          {say("Before the crash")}
        </button>
      )}
      <span class="wu-pad" hidden={fit.thumb}>
        {ARROWS.map(([key, name, d]) => (
          <button
            type="button"
            class="wu-button"
            aria-label={say(name)}
            tabIndex={-1}
            onPointerDown={() => arcade.press(key)}
            onPointerUp={() => arcade.release(key)}
            onPointerLeave={() => arcade.release(key)}
          >
            <Icon d={d} />
          </button>
        ))}
      </span>
      <select
        class="wu-field"
        aria-label={say("Speed")}
        value={arcade.speed}
        onChange={(event) => arcade.setSpeed(event.currentTarget.value as Speed)}
      >
        {Object.entries(SPEEDS).map(([speed, text]) => (
          <option value={speed}>{say(text)}</option>
        ))}
      </select>
      {arcade.speed !== "step" && (
        <button
          type="button"
          class="wu-button wu-main wu-go"
          title={keyTip(say, " ")}
          onClick={arcade.running ? arcade.pause : arcade.start}
        >
          {arcade.running ? say("Pause") : state.run?.seconds ? say("Go on") : say("Start")}
        </button>
      )}
    </>
  );
};
