// A pointer for the keyboard. It makes the same gestures that a hand does.

import { useContext, useRef } from "preact/hooks";
import { Looks } from "../components/looks";
import { useRepaint } from "../components/useRepaint";
import type { Box, Point, State } from "../protocol";
import { sees } from "../table/camera";
import { along, clamp, distance } from "../table/geometry";
import { places, pointInWords } from "../table/places";
import { phrase, useSay } from "../words";
import { headingOf, onTable } from "./keys";
import type { Gesture, PointerState } from "./usePointer";

const SPACE = {
  go: phrase("Space goes there."),
  hold: phrase("Space takes hold."),
  erase: phrase("Space rubs out."),
  mark: phrase("Space marks it."),
};

export type SpaceDoes = keyof typeof SPACE;

interface Setting {
  state: State;
  gesture: Gesture | undefined;
  /** What Space does. After "hold", a second Space lets go. */
  space: SpaceDoes;
  view: Box;
  turned: boolean;
}

export function useCrosshair({ state, gesture, space, view, turned }: Setting) {
  const [say, looks] = [useSay(), useContext(Looks)];
  // A ref, because several keys can arrive between two paints.
  const live = useRef({ stamp: "", at: null as Point | null, holding: false, visited: -1 }).current;
  const repaint = useRepaint();
  if (live.stamp !== state.stamps.moment)
    Object.assign(live, { stamp: state.stamps.moment, at: null, holding: false });

  const { scene, prompt } = state;
  const steering = prompt.kind === "move";
  const named = () =>
    places(say, looks, scene, prompt.kind === "setup").filter(({ at }) => sees(view, at));
  const home = (): Point => scene.worms[prompt.colour ?? ""]?.[0] ?? named()[0]?.at ?? [0, 0];
  const pointer = (pixel: Point): PointerState => ({
    pixel,
    time: performance.now(),
    finger: false,
    mayScroll: false,
  });

  function moveTo([x, y]: Point) {
    const [left, bottom, right, top] = view;
    live.at = [clamp(x, left + 0.5, right - 0.5), clamp(y, bottom + 0.5, top - 0.5)];
    gesture?.move(live.at, pointer(live.at));
  }

  function jump(by: number) {
    const all = named();
    const from = live.at ? live.visited : Math.min(0, -by);
    live.visited = (from + by + all.length) % all.length;
    moveTo(all[live.visited]?.at ?? home());
  }

  function click(at: Point) {
    if (!live.holding) gesture?.press(at, pointer(at));
    live.holding = space === "hold" && !live.holding;
    if (!live.holding) gesture?.release();
  }

  function hide() {
    gesture?.cancel();
    Object.assign(live, { at: null, holding: false });
  }

  /** While a worm is steered, a plain arrow lays a segment, so it takes Shift to aim. */
  function meaning({ key, shiftKey, repeat }: KeyboardEvent) {
    const [heading, { at }] = [headingOf(onTable(key, turned)), live];
    if (heading !== undefined && (shiftKey || !steering)) {
      return () => moveTo(along(at ?? home(), heading, shiftKey && !steering ? 0.25 : 1));
    }
    if (key.toUpperCase() === "N") return () => jump(shiftKey ? -1 : 1);
    if (at && key === "Escape") return hide;
    const clicks = key === " " || (key === "Enter" && live.holding);
    return at && clicks ? () => repeat || click(at) : null;
  }

  function words(at: Point) {
    const here = named().filter((each) => distance(each.at, at) < 0.2);
    const [pieces, point] = [here.map(({ name }) => name).join(", "), pointInWords(say, at)];
    return [
      pieces
        ? say("{pieces} at {point}.", { pieces, point })
        : say("Pointer at {point}.", { point }),
      live.holding ? say("Space lets go.") : say(SPACE[space]),
      say("N: next piece. Esc: stop."),
    ].join(" ");
  }

  return {
    at: live.at,
    holding: live.holding,
    words: live.at ? words(live.at) : "",
    /** A real pointer takes over. */
    giveWay() {
      if (!live.at) return;
      hide();
      repaint();
    },
    /** Whether the key was the crosshair's. */
    onKeyDown(event: KeyboardEvent) {
      const does = gesture && meaning(event);
      if (!does) return false;
      does();
      repaint();
      return true;
    },
  };
}
