// The arcade's controls: the arrows, the speed, and starting and pausing.

import type { LiveBoard } from "../board/useBoard";
import { button } from "../components/buttons";
import { Icon } from "../components/Icon";
import { keyTip } from "../input/keyTips";
import type { Speed } from "../protocol";
import { phrase, useSay } from "../words";

const SPEEDS: Record<Speed, string> = {
  step: phrase("Step by step"),
  gentle: phrase("Gentle"),
  usual: phrase("Usual speed"),
  fast: phrase("Fast"),
};

const ARROWS = [
  ["ArrowLeft", phrase("Steer left"), "left"],
  ["ArrowUp", phrase("Steer up"), "up"],
  ["ArrowDown", phrase("Steer down"), "down"],
  ["ArrowRight", phrase("Steer right"), "right"],
] as const;

export const RunControls = ({
  live: { arcade, state, layout, act },
  crashed,
}: {
  live: LiveBoard;
  crashed: boolean;
}) => {
  const say = useSay();
  return (
    <>
      {crashed && button(say("Before the crash"), () => act({ type: "before-crash" }))}
      <span class="wu-pad" hidden={layout.thumb}>
        {ARROWS.map(([key, name, icon]) => (
          <button
            type="button"
            class="wu-button"
            aria-label={say(name)}
            tabIndex={-1}
            onPointerDown={() => arcade.press(key)}
            onPointerUp={() => arcade.release(key)}
            onPointerLeave={() => arcade.release(key)}
          >
            <Icon name={icon} />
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
