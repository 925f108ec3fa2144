// The count-in, and what is said while a run is paused.
import { useEffect, useState } from "preact/hooks";
import type { LiveBoard } from "../board/useBoard";
import { useSay } from "../words";

/** Milliseconds with no tick, after which no other view can be running the run. */
const SETTLED = 700;

/** Why the worms are not moving, if they are not. */
export function useRunStatus({ arcade, state, device }: LiveBoard) {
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
