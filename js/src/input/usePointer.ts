// The pointer on the table: which gesture a press begins, and where on the table it is.

import type { RefObject } from "preact";
import { useRef } from "preact/hooks";
import type { Line, Point, Post, State } from "../protocol";
import { distance } from "../table/geometry";
import type { Swinging } from "./useSwing";

/** Where on the screen a hand is, and when. */
export interface PointerState {
  pixel: Point;
  time: number;
  finger: boolean;
  /** Whether a finger that moves might have meant to scroll, so that what it does is only offered. */
  mayScroll: boolean;
}

/** One thing that a drag can mean. */
export interface Gesture {
  press(point: Point, pointer: PointerState): void;
  move(point: Point, pointer: PointerState): void;
  release(): void;
  cancel(): void;
  /** Whether a finger that lands here has hold of something. Without this, it always has. */
  grips?(point: Point, reach: number): boolean;
}

/** A post can be gripped from this many pixels away, since it may be drawn small. */
const GRIP = 22;
/** Pixels: how far a finger wobbles in a tap. */
export const FINGER_WOBBLE = 16;

/** A post may be picked up at any time, to ask what if. */
export const postsAreLoose = ({ run, mode, editor, prompt }: State) =>
  !run && !!editor && prompt.kind !== "preview" && (mode === "play" || mode === "present");

interface Setting {
  state: State;
  swinging: Swinging;
  /** What a drag means now, unless it begins on a post. */
  usual: Gesture | undefined;
  world: RefObject<SVGGElement | null>;
  finish: Line;
  scale: number;
  inDocument: boolean;
}

/** Returns the table's pointer handlers. */
export function usePointer({ state, swinging, usual, world, finish, scale, inDocument }: Setting) {
  const inUse = useRef<"post" | "other" | null>(null);
  /** A finger that has hold of nothing. It is left to scroll, and only its tap counts. */
  const loose = useRef<[Point, PointerState] | null>(null);
  const mayScroll = useRef(false);
  const { kind } = state.prompt;

  function postAt(point: Point): Post | null {
    if (!postsAreLoose(state) && kind !== "pivot") return null;
    // While a worm is being steered, a click near a post is for the worm.
    const reach = kind === "move" ? 0.55 : Math.max(1, GRIP / scale);
    const [a, b] = [distance(point, finish[0]), distance(point, finish[1])];
    return Math.min(a, b) > reach ? null : a <= b ? "A" : "B";
  }

  const post: Gesture = {
    press(point) {
      const name = postAt(point);
      if (name) swinging.pickUp(name, point);
      else swinging.carryTo(point);
    },
    move: swinging.drag,
    release: () => (mayScroll.current ? swinging.hold() : swinging.drop()),
    cancel: swinging.putBack,
  };
  const gesture = () => (inUse.current === "post" ? post : swinging.inHand() ? undefined : usual);

  /** Read afresh at each event, so that scrolling and zooming cannot put it off. */
  function onTable({
    clientX,
    clientY,
    timeStamp,
    pointerType,
  }: PointerEvent): [Point, PointerState] {
    const matrix = world.current?.getScreenCTM()?.inverse();
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(matrix);
    const point: Point = [Math.round(x * 100) / 100, Math.round(y * 100) / 100];
    const finger = pointerType === "touch";
    return [
      point,
      { pixel: [clientX, clientY], time: timeStamp, finger, mayScroll: finger && inDocument },
    ];
  }

  function letGo(how: "release" | "cancel") {
    if (inUse.current) gesture()?.[how]();
    [inUse.current, loose.current] = [null, null];
  }

  return {
    onPointerDown(event: PointerEvent) {
      if (event.button !== 0 || !event.isPrimary) return;
      const [point, pointer] = onTable(event);
      (event.currentTarget as Element).setPointerCapture(event.pointerId);
      const carried = kind === "pivot" && swinging.inHand();
      inUse.current = postAt(point) || carried ? "post" : "other";
      mayScroll.current = pointer.mayScroll;
      const grips = inUse.current === "post" || (usual?.grips?.(point, GRIP / scale) ?? true);
      loose.current = pointer.mayScroll && !grips ? [point, pointer] : null;
      if (!loose.current) gesture()?.press(point, pointer);
    },
    // A finger scrolls the page, unless it has hold of something.
    onTouchStart: (event: TouchEvent) => gesture() && !loose.current && event.preventDefault(),
    onPointerMove: (event: PointerEvent) =>
      event.isPrimary && !loose.current && gesture()?.move(...onTable(event)),
    onPointerUp(event: PointerEvent) {
      if (!event.isPrimary) return;
      const began = loose.current;
      const swiped = began && distance(began[1].pixel, onTable(event)[1].pixel) > FINGER_WOBBLE;
      if (began && !swiped) gesture()?.press(...began);
      letGo(swiped ? "cancel" : "release");
    },
    onPointerCancel: () => letGo("cancel"),
  };
}
