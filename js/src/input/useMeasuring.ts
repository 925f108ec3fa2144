// The measuring tool in Set up. The tape follows the hand here, and Python reads it.

import { useEffect, useRef, useState } from "preact/hooks";
import { useRepaint } from "../components/useRepaint";
import type { Line, Point, State, Tape } from "../protocol";
import { distance } from "../table/geometry";
import type { Connection } from "../transport/connection";

export type Measuring = ReturnType<typeof useMeasuring>;

/** A drag shorter than this is a click, in the table's units. */
const CLICK = 0.6;

export function useMeasuring(connection: Connection, state: State) {
  const [chosen, choose] = useState(false);
  const on = chosen && state.prompt.kind === "setup";
  // A ref, because several events can arrive between two paints.
  const hand = useRef({ ends: null as Line | null, dragging: false, begun: false }).current;
  const [reading, setReading] = useState<{ of: Line; tape: Tape } | null>(null);
  const repaint = useRepaint();
  const set = (changes: Partial<typeof hand>) => {
    Object.assign(hand, changes);
    repaint();
  };
  const cancel = () => set({ ends: null, dragging: false, begun: false });

  const laid = on && !hand.dragging && !hand.begun ? hand.ends : null;
  // It is read again if a piece is added or resized under it.
  useEffect(() => {
    if (!laid) return;
    const asked = connection.ask({ type: "measure", ends: laid });
    void asked.then(({ tape }) => tape && setReading({ of: laid, tape }));
  }, [laid, state.scene]);
  useEffect(() => {
    if (!on && chosen) choose(false);
    if (!on && hand.ends) cancel();
  }, [on]);

  return {
    on,
    ends: on ? hand.ends : null,
    tape: laid && reading?.of === laid ? reading.tape : null,
    toggle: () => choose(!on),
    cancel,
    /** A click sets one end, and the next press sets the other. */
    press: (at: Point) => set({ ends: [(hand.begun && hand.ends?.[0]) || at, at], dragging: true }),
    move: (at: Point) =>
      hand.ends && (hand.dragging || hand.begun) && set({ ends: [hand.ends[0], at] }),
    release: () => set({ dragging: false, begun: !!hand.ends && distance(...hand.ends) < CLICK }),
  };
}
