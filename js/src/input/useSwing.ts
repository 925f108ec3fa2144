// Swinging a post, by pointer or by keys. Nothing here waits for Python until the post is dropped.

import { useEffect, useRef } from "preact/hooks";
import { tween } from "../browser/animation";
import { useRepaint } from "../components/useRepaint";
import type { Line, Point, Post, State, Swings } from "../protocol";
import { bearing, heldFirst, otherPost, signed, within, wrapped } from "../table/geometry";
import type { Motion } from "../table/motion";
import type { Act, Connection } from "../transport/connection";

export interface Swing {
  hold: Post;
  degrees: number;
  /** "held" is between key presses, or after a click that did not drag. */
  hand: "dragged" | "held" | "dropped" | "springing";
}

export type Swinging = ReturnType<typeof useSwing>;

/** The whole degrees that bring the free post round to face the pointer. */
export function degreesTowards(finish: Line, hold: Post, pointer: Point) {
  const [held, free] = heldFirst(finish, hold);
  return signed(Math.round(bearing(held, pointer) - bearing(held, free)));
}

/** 1 or -1: the way round that sets the free post off in an arrow's direction. */
export function wayRound(finish: Line, { hold, degrees }: Swing, heading: number) {
  const tangent = bearing(...heldFirst(finish, hold)) + degrees + 90;
  return Math.abs(signed(tangent - heading)) <= 90 ? 1 : -1;
}

/** At a pivot, a drop plays it. At any other time it is a what-if, held until it is kept. */
export function useSwing(connection: Connection, state: State, motion: Motion, act: Act) {
  // A ref, because several events can arrive between two paints.
  const live = useRef({
    at: state.stamps.moment,
    swing: null as Swing | null,
    swings: null as Swings | null,
    grip: 0,
    arrow: null as { heading: number; way: number } | null,
    stop: () => {},
  }).current;
  const repaint = useRepaint();
  if (live.at !== state.stamps.moment) {
    live.stop();
    Object.assign(live, { at: state.stamps.moment, swing: null, swings: null });
  }
  useEffect(() => () => live.stop(), [live]);

  const { finish } = state.scene;
  const pivot = state.prompt.kind === "pivot" ? state.prompt : null;
  const swings = () => pivot?.swings ?? connection.view.advice?.bar?.arcs?.swings ?? live.swings;
  const fits = ({ hold, degrees, hand }: Swing) => {
    const arcs = swings()?.[hold].arcs;
    return !arcs || hand === "springing" || degrees === 0 || within(arcs, degrees);
  };
  const set = (swing: Swing | null) => {
    live.swing = swing;
    repaint();
  };
  const inHand = () =>
    live.swing?.hand === "held" || live.swing?.hand === "dragged" ? live.swing : null;

  function pickUp(post: Post, pointer?: Point) {
    if (live.swing?.hand === "dropped") return;
    live.stop();
    live.arrow = null;
    if (!swings()) void askForSwings();
    const hold = otherPost(post);
    const degrees = inHand()?.hold === hold ? (inHand()?.degrees ?? 0) : 0;
    // Remembering where it was gripped keeps the post from jumping to the pointer.
    live.grip = pointer ? degreesTowards(finish, hold, pointer) - degrees : 0;
    set({ hold, degrees, hand: pointer ? "dragged" : "held" });
  }

  async function askForSwings() {
    const { at } = live;
    const reply = await connection.ask({ type: "swings", at });
    if (live.at !== at || !reply.swings) return;
    live.swings = reply.swings;
    repaint();
  }

  function springBack() {
    const from = live.swing;
    if (!from) return;
    live.stop();
    set({ ...from, hand: "springing" });
    live.stop = tween(500, (share) => {
      const left = Math.cos(share * Math.PI * 1.5) * (1 - share) ** 2;
      set(share < 1 ? { ...from, degrees: from.degrees * left, hand: "springing" } : null);
    });
  }

  async function drop() {
    const swing = inHand();
    if (!swing) return;
    if (swing.degrees === 0)
      return set(pivot && swing.hand === "dragged" ? { ...swing, hand: "held" } : null);
    if (!pivot && swing.hand === "dragged" && fits(swing)) return set({ ...swing, hand: "held" });
    set({ ...swing, hand: "dropped" });
    const { at } = live;
    motion.linePlaced = true;
    await act({
      type: pivot ? "pivot" : "keep-swing",
      hold: swing.hold,
      degrees: wrapped(swing.degrees),
    });
    motion.linePlaced = false;
    if (live.at === at) springBack();
  }

  return {
    swing: live.swing,
    swings: swings(),
    barred: live.swing !== null && !fits(live.swing),
    inHand,
    pickUp,
    drop,
    /** Lets go of the post where it is, to be kept or put back. */
    hold() {
      const swing = inHand();
      if (swing?.degrees && fits(swing)) set({ ...swing, hand: "held" });
      else void drop();
    },
    putBack: () => inHand() && springBack(),
    /** Holds the post at an angle, to be kept or put back. */
    swingTo(hold: Post, degrees: number) {
      pickUp(otherPost(hold));
      if (inHand()) set({ hold, degrees: signed(degrees), hand: "held" });
    },
    /** A post that was picked up by a click goes to the next one. */
    carryTo(pointer: Point) {
      const swing = inHand();
      if (!swing) return;
      live.grip = 0;
      set({ ...swing, degrees: degreesTowards(finish, swing.hold, pointer), hand: "dragged" });
    },
    drag(pointer: Point) {
      const swing = inHand();
      if (swing?.hand !== "dragged") return;
      set({ ...swing, degrees: signed(degreesTowards(finish, swing.hold, pointer) - live.grip) });
    },
    /** An arrow sets the post off its own way, and pressing it again keeps it going round. */
    nudge(heading: number, by: number) {
      if (!inHand()) pickUp("A");
      const swing = inHand();
      if (!swing) return;
      const { arrow } = live;
      const sameAxis = arrow && (heading - arrow.heading) % 180 === 0;
      const way = sameAxis
        ? arrow.way * (heading === arrow.heading ? 1 : -1)
        : wayRound(finish, swing, heading);
      live.arrow = { heading, way };
      set({ ...swing, degrees: signed(swing.degrees + way * by) });
    },
  };
}
