// Steering by pointer: hover previews a route, a click takes it, and a drag draws one.
// A finger cannot hover, so its tap shows the route, and a second tap takes it.
import { useRef, useState } from "preact/hooks";
import type { Point, RoutePreview, State } from "../protocol";
import { distance } from "../table/geometry";
import type { Act, Connection } from "../transport/connection";
import { FINGER_WOBBLE, type PointerState } from "./usePointer";

export type Steering = ReturnType<typeof useSteering>;

/** Pixels: how far a hand wobbles in a click, and a finger between two taps. */
const [WOBBLE, SAME_SPOT] = [6, 24];
const DOUBLE_CLICK = 400;
const NO_STROKE: Point[] = [];

type Press = PointerState & { turn: string };

export function useSteering(connection: Connection, state: State, act: Act) {
  const [answer, setAnswer] = useState<{ route: RoutePreview; path: Point[]; at: string } | null>(
    null,
  );
  const [stroke, setStroke] = useState(NO_STROKE);
  const [tapped, setTapped] = useState<{ path: Point[]; pixel: Point; at: string } | null>(null);
  const hand = useRef({
    path: [] as Point[],
    asked: "",
    at: "",
    last: null as Press | null,
    confirms: false,
  }).current;
  hand.at = state.stamps.moment;
  const route = answer?.at === hand.at ? answer.route : null;
  const offered = route && tapped?.at === hand.at ? tapped : null;

  const preview = (path: Point[]) => {
    // Browsers report moves of no distance, and a click would have to wait behind their answers.
    const asking = `${state.stamps.moment} ${path.length} ${path.at(-1)}`;
    if (asking === hand.asked) return;
    hand.asked = asking;
    connection.preview(path, (route, at) => hand.asked && setAnswer({ route, path, at }));
  };
  const cancel = () => {
    hand.path = [];
    hand.asked = "";
    setStroke(NO_STROKE);
    setTapped(null);
    // An answer for an earlier moment is not shown, and dropping it would only cost a repaint.
    setAnswer((last) => (last?.at === hand.at ? null : last));
  };
  /** The stroke stays until Python answers, unless another has been begun. */
  const crawl = (path: Point[]) =>
    act({ type: "crawl", path }).then(() => hand.path.length || cancel());

  return {
    route,
    /** What the route was asked for with. */
    path: route && answer?.path,
    stroke,
    cancel,
    /** Takes the route that a tap is showing, if one is. */
    confirm: offered && (() => crawl(offered.path)),
    grips(point: Point, reach: number) {
      const head = state.scene.worms[state.prompt.colour ?? ""]?.[0];
      return !!head && distance(head, point) <= Math.max(1, reach);
    },
    press(point: Point, pointer: PointerState) {
      const { last } = hand;
      const now: Press = { ...pointer, turn: state.stamps.turn };
      hand.last = now;
      // The second half of a double click must not move the next player's worm.
      const twice = last && now.time - last.time < DOUBLE_CLICK && last.turn !== now.turn;
      if (twice && distance(last.pixel, now.pixel) < WOBBLE) return;
      const atEnd = distance(route?.points.at(-1) ?? [Infinity, 0], point) < 0.6;
      hand.confirms = !!offered && (atEnd || distance(offered.pixel, pointer.pixel) < SAME_SPOT);
      if (pointer.finger && !hand.confirms) {
        cancel();
        preview([point]);
      }
      hand.path = [point];
    },
    move(point: Point, { pixel, finger }: PointerState) {
      const end = hand.path.at(-1);
      if (!end || !hand.last) {
        setTapped(null);
        return preview([point]);
      }
      const wobble = finger ? FINGER_WOBBLE : WOBBLE;
      if (hand.path.length === 1 && distance(hand.last.pixel, pixel) < wobble) return;
      hand.path = [...hand.path, point];
      setStroke(hand.path);
      preview(hand.path);
    },
    release() {
      const { path, last, confirms } = hand;
      hand.path = [];
      if (!path.length || last?.turn !== state.stamps.turn) return cancel();
      if (!last.finger || (path.length > 1 && route && !last.mayScroll)) return void crawl(path);
      if (path.length === 1 && confirms && offered) return void crawl(offered.path);
      setTapped({ path, pixel: last.pixel, at: hand.at });
    },
  };
}
