// Steering by pointer: hover previews a route, a click takes it, and a drag draws one.
import { useRef, useState } from "preact/hooks";
import type { Point, Route, State } from "../protocol";
import { distance } from "../table/geometry";
import type { Act, Connection } from "../transport/connection";
import type { Touch } from "./useHand";

/** A hand wobbles this far in a click, in pixels. */
const WOBBLE = 6;
const DOUBLE_CLICK = 400;
const NO_STROKE: Point[] = [];

type Press = Touch & { turn: string };

export function useSteering(connection: Connection, state: State, act: Act) {
  const [answer, setAnswer] = useState<{ route: Route; at: string } | null>(null);
  const [stroke, setStroke] = useState(NO_STROKE);
  const hand = useRef({
    path: [] as Point[],
    asked: "",
    at: "",
    last: null as Press | null,
  }).current;
  hand.at = state.stamps.moment;

  const preview = (path: Point[]) => {
    // Browsers report moves of no distance, and a click would have to wait behind their answers.
    const asking = `${state.stamps.moment} ${path.length} ${path.at(-1)}`;
    if (asking === hand.asked) return;
    hand.asked = asking;
    connection.preview(path, (route, at) => hand.asked && setAnswer({ route, at }));
  };
  const cancel = () => {
    hand.path = [];
    hand.asked = "";
    setStroke(NO_STROKE);
    // An answer for an earlier moment is not shown, and dropping it would only cost a repaint.
    setAnswer((last) => (last?.at === hand.at ? null : last));
  };

  return {
    route: answer?.at === state.stamps.moment ? answer.route : null,
    stroke,
    cancel,
    press(point: Point, touch: Touch) {
      const { last } = hand;
      const now: Press = { ...touch, turn: state.stamps.turn };
      hand.last = now;
      // The second half of a double click must not move the next player's worm.
      const twice = last && now.time - last.time < DOUBLE_CLICK && last.turn !== now.turn;
      if (!(twice && distance(last.pixel, now.pixel) < WOBBLE)) hand.path = [point];
    },
    move(point: Point, { pixel }: Touch) {
      const end = hand.path.at(-1);
      if (!end || !hand.last) return preview([point]);
      if (hand.path.length === 1 && distance(hand.last.pixel, pixel) < WOBBLE) return;
      hand.path = [...hand.path, point];
      setStroke(hand.path);
      preview(hand.path);
    },
    release() {
      const { path, last } = hand;
      hand.path = [];
      if (path.length && last?.turn === state.stamps.turn)
        void act({ type: "crawl", path }).then(settle);
      else cancel();
    },
  };

  /** The stroke stays until Python answers, unless another has been begun. */
  function settle() {
    if (!hand.path.length) cancel();
  }
}
