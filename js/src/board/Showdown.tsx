// The reveal, over the seats: the dice turn over together, and equal ones knock each other out.
import { Die } from "../components/Die";
import type { Showdown as Event, Throw } from "./useShowdown";

export function Showdown({ dice, turns }: Event) {
  const rivals = (die: Throw) => dice.filter(({ face }) => die.clashes && face === die.face);
  // Equal dice stand together, so that no other seems to be hit.
  const groups = [...new Set(dice.map((die) => rivals(die)[0] ?? die))].map((first) =>
    first.clashes ? rivals(first) : [first],
  );
  return (
    <div class="wu-showdown" data-turns={turns} aria-hidden="true">
      {groups.map((group) => (
        <span class={group.length > 1 ? "wu-clash" : "wu-through"}>
          {group.map(({ colour, face, clashes }, k) => (
            <span class="wu-throw" style={{ "--wu-away": k - (group.length - 1) / 2 }}>
              {turns && <Die colour={colour} face={null} kind="sealed" />}
              <Die colour={colour} face={face} kind="shown" />
              {clashes && <Die colour={colour} face={face} kind="cancelled" />}
            </span>
          ))}
          {group.length > 1 && (
            <svg class="wu-burst" viewBox="-10 -10 20 20" aria-hidden="true">
              <path d="M0-10L2-4 8-8 4.5-2 10 0 4.5 2 7 8 1.5 4.5 0 10-2 4.5-8 7-4.5 1.5-10-1-4-2.5-7-8-2-4Z" />
            </svg>
          )}
        </span>
      ))}
    </div>
  );
}
