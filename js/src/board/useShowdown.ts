// When to play the reveal as an event. The game does not wait for it.

import { useEffect, useRef } from "preact/hooks";
import { prefersStillness } from "../browser/animation";
import { useRepaint } from "../components/useRepaint";
import type { Face, Reveal, State } from "../protocol";

export interface Throw {
  colour: string;
  face: Face;
  clashes: boolean;
}

/** The dice, and whether they are to turn over. In front of a class, they clash a stage later. */
export interface Showdown {
  dice: Throw[];
  turns: boolean;
}

type Phase = "waiting" | "playing" | "knocked";

/** Milliseconds, as in `showdown.css`. The frame that answers a click comes before it starts. */
const [START, TURN, LUNGE, LINGER] = [40, 600, 250, 750];
/** The answer to a click usually ends the reveal by then, and a frame spent sooner would delay it. */
const SKIP = 120;

/** Each player's face. While X has yet to choose, the order has a slot for each of its numbers. */
export const facesOf = ({ order, out }: Reveal) =>
  new Map([
    ...order.map(({ colour, face, slot }) => [colour, slot ? "X" : face] as const),
    ...out.map(({ colour, face }) => [colour, face] as const),
  ]);

function onShow({ reveal, seats, round, prompt }: State) {
  const faces = reveal && facesOf(reveal);
  const dice = seats.flatMap(({ colour, face: held, die }) => {
    const face = faces ? faces.get(colour) : held;
    const out = reveal ? reveal.out.some((each) => each.colour === colour) : die === "cancelled";
    return face ? [{ colour, face, out }] : [];
  });
  const staged = prompt.kind === "stage" || prompt.kind === "take";
  if (!reveal && !(staged && dice.length === seats.length)) return null;
  const shared = (face: Face) => dice.filter((each) => each.face === face).length > 1;
  return {
    round: reveal?.round ?? round,
    dice: dice.map(({ colour, face, out }) => ({ colour, face, clashes: out && shared(face) })),
  };
}

/** What is new about the dice, on going from one state straight to the next. */
function showdownBetween(before: State, now: State): Showdown | null {
  const [was, is] = [onShow(before), onShow(now)];
  const played = now.node !== before.node && now.trail.origin === before.node;
  const follows = played ? !now.trail.beats.length : now.prompt.kind === "stage";
  if (!is || !follows || is.dice.length < 2) return null;
  const clashing = (dice: Throw[]) => dice.some(({ clashes }) => clashes);
  const turns = was?.round !== is.round;
  return turns || (clashing(is.dice) && !clashing(was.dice)) ? { dice: is.dice, turns } : null;
}

export function useShowdown(state: State) {
  const live = useRef({
    state,
    showdown: null as Showdown | null,
    phase: "waiting" as Phase,
  }).current;
  // At a table, the next round's bids may be sealed while this reveal is still being watched.
  const onlyBids = state.mode === "play" && state.stamps.round === live.state.stamps.round;
  if (live.state.stamps.moment !== state.stamps.moment && !onlyBids) {
    live.showdown = prefersStillness() ? null : showdownBetween(live.state, state);
    live.phase = "waiting";
  }
  live.state = state;
  const { showdown, phase } = live;
  const repaint = useRepaint();

  function reach(phase: Phase) {
    live.phase = phase;
    repaint();
  }

  function end() {
    if (live.showdown !== showdown) return;
    live.showdown = null;
    reach("waiting");
  }
  const skip = () => showdown && setTimeout(end, SKIP);

  useEffect(() => {
    if (!showdown) return;
    const knock = START + (showdown.turns ? TURN : 0) + LUNGE;
    const timers = [
      setTimeout(() => reach("playing"), START),
      setTimeout(() => reach("knocked"), knock),
      setTimeout(end, knock + LINGER),
    ];
    return () => timers.forEach(clearTimeout);
  }, [showdown]);

  const struck = phase === "knocked" ? showdown?.dice.filter(({ clashes }) => clashes) : null;
  // Until it starts, what it will cover stays as it was, which spares the click's own frame.
  const isAboutToStart = !!showdown && phase === "waiting";
  return {
    showdown: isAboutToStart ? null : showdown,
    isAboutToStart,
    flinching: struck?.map((d) => d.colour),
    skip,
  };
}
