// Above the table: the last reveal in order of turns, and what has just happened.
import { useContext } from "preact/hooks";
import { Gauges } from "../arcade/Gauges";
import { useRunStatus } from "../arcade/useRunStatus";
import { Die } from "../components/Die";
import { Icon } from "../components/Icon";
import { Looks } from "../components/looks";
import { keepKeys } from "../input/focus";
import { endsPlay } from "../input/keys";
import type { Reveal } from "../protocol";
import type { Viewpoint } from "../table/useViewpoint";
import { useSay } from "../words";
import { bidsInWords } from "./Announcer";
import type { LiveBoard } from "./useBoard";

export function Caption({ live, viewpoint }: { live: LiveBoard; viewpoint: Viewpoint }) {
  const say = useSay();
  const { reveal, said, round, run, prompt, lesson } = live.state;
  const hides = (part: "round" | "bids") => !!lesson?.hidden.includes(part);
  const status = useRunStatus(live);
  // While the worms are on their way to an ending, the sentence would give it away.
  const hushed = (live.motion.moving && endsPlay(prompt)) || hides("bids") || !!status;
  const { cropped, whole, toggleWhole } = viewpoint;
  if (hides("round") && hides("bids") && !cropped && !whole) return null;
  return (
    <div class="wu-caption">
      <span class="wu-standing">
        {run ? (
          <Gauges run={run} />
        ) : (
          <span class="wu-round" hidden={hides("round")}>
            {reveal && reveal.round < round
              ? say("After round {round}", { round: reveal.round })
              : say("Round {number}", { number: round })}
          </span>
        )}
        {reveal && !hides("bids") && <RevealStrip key={reveal.round} {...reveal} />}
      </span>
      {status}
      <button
        type="button"
        hidden={hushed || !said.text}
        class="wu-said"
        title={say("Show the rule")}
        onClick={() => live.toggleRule(said.rule)}
      >
        {said.text}
      </button>
      {(cropped || whole) && (
        <button
          type="button"
          class="wu-whole"
          aria-label={say("Whole table")}
          title={say("Whole table")}
          aria-pressed={whole}
          onMouseDown={keepKeys}
          onClick={toggleWhole}
        >
          <Icon name="zoomOut" />
        </button>
      )}
    </div>
  );
}

export const RevealStrip = ({ round, order, out }: Reveal) => {
  const say = useSay();
  return (
    <span
      class="wu-reveal"
      role="img"
      aria-label={say("Bids: {bids}", {
        bids: bidsInWords({ round, order, out }, useContext(Looks)),
      })}
    >
      {order.length > 0 && (
        <span class="wu-order" title={say("The order of turns")}>
          {order.map(({ colour, face, number, slot, now }) => (
            <span class="wu-turn" aria-current={now}>
              <Die colour={colour} face={face} kind={slot ? "slot" : "shown"} />
              {slot && <sub>?</sub>}
              {face === "X" && number > 0 && <sub>{number}</sub>}
            </span>
          ))}
        </span>
      )}
      {out.length > 0 && (
        <span class="wu-out" title={say("These do not move")}>
          {out.map(({ colour, face }) => (
            <Die colour={colour} face={face} kind="cancelled" />
          ))}
        </span>
      )}
    </span>
  );
};
