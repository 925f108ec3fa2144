// Asks Python for the chances of what a hand is trying out: a route, or a piece that is being moved.
// One question is out at a time, and the next is about wherever the hand has got to.
import { useEffect, useRef } from "preact/hooks";
import { randomId } from "../browser/randomId";
import { useRepaint } from "../components/useRepaint";
import type { Point, TryOutIntent } from "../protocol";
import { distance } from "../table/geometry";
import type { Connection } from "../transport/connection";

export interface Attempt {
  change: TryOutIntent["change"];
  /** What is being moved, and where that lies. */
  piece: string;
  points: Point[];
}

/** Segments. A hand is never quite still, so an answer from this near stands as an estimate. */
const NEAR = 0.25;

function apart(one: Attempt, other: Attempt) {
  if (one.piece !== other.piece || one.points.length !== other.points.length) return Infinity;
  return Math.max(0, ...one.points.map((at, k) => distance(at, other.points[k] ?? at)));
}

export function useTrial(connection: Connection, attempt: Attempt | null) {
  const memory = useRef({
    at: "",
    asked: null as { id: string; attempt: Attempt; heard: boolean } | null,
    known: null as { attempt: Attempt; chances: number[] | null } | null,
  }).current;
  const repaint = useRepaint();
  const [at, tried] = [connection.state.stamps.moment, connection.view.advice?.bar?.tried];
  if (!attempt || memory.at !== at) Object.assign(memory, { at, asked: null, known: null });

  const { asked } = memory;
  const mine = asked && tried?.id === asked.id ? tried : null;
  if (asked && mine?.isDone) memory.known = { attempt: asked.attempt, chances: mine.chances };
  const waiting = asked && (!asked.heard || (mine && !mine.isDone));

  useEffect(() => {
    if (!attempt || waiting || (asked && !apart(asked.attempt, attempt))) return;
    const next = { id: randomId(), attempt, heard: false };
    memory.asked = next;
    void connection.ask({ type: "try", id: next.id, change: attempt.change, at }).then(() => {
      next.heard = true;
      repaint();
    });
  });

  const off = attempt && memory.known ? apart(memory.known.attempt, attempt) : Infinity;
  return memory.known && off <= NEAR ? { chances: memory.known.chances, rough: off > 0 } : null;
}
