// Above the table: the last reveal in order of turns, and what has just happened.
import { useContext } from "preact/hooks";
import { Gauges } from "../arcade/Panels";
import { Die } from "../components/Die";
import { Looks } from "../components/looks";
import type { Reveal, State } from "../protocol";
import { bidsInWords } from "./Announcer";

interface Props {
  state: State;
  /** While the worms are on their way to an ending, the sentence would give it away. */
  hushed: boolean;
  openRule(rule: string): void;
}

export function Caption({ state, hushed, openRule }: Props) {
  const { reveal, said, round, run } = state;
  return (
    <div class="wu-caption">
      {run ? (
        <Gauges run={run} />
      ) : (
        <span class="wu-round">
          {reveal && reveal.round < round ? `After round ${reveal.round}` : `Round ${round}`}
        </span>
      )}
      {reveal && <Strip key={reveal.round} {...reveal} />}
      <button
        type="button"
        hidden={hushed || !said.text}
        class="wu-said"
        title="Show the rule"
        onClick={() => openRule(said.rule)}
      >
        {said.text}
      </button>
    </div>
  );
}

export const Strip = ({ round, order, out }: Reveal) => (
  <span
    class="wu-reveal"
    role="img"
    aria-label={`Bids: ${bidsInWords({ round, order, out }, useContext(Looks))}`}
  >
    {order.length > 0 && (
      <span class="wu-order" title="The order of turns">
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
      <span class="wu-out" title="These do not move">
        {out.map(({ colour, face }) => (
          <Die colour={colour} face={face} kind="cancelled" />
        ))}
      </span>
    )}
  </span>
);
