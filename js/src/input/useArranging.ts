// Setting up by hand: a piece follows the pointer here, and Python judges it when it is dropped.
import { useRef, useState } from "preact/hooks";
import type { Attempt } from "../chances/useTrial";
import type { Line, Part, Pieces, Point, Scene } from "../protocol";
import { along, bearing, distance, nearestOn } from "../table/geometry";
import type { Act } from "../transport/connection";

type Held = { post: number } | { player: string; segment: number } | { piece: number; part: Part };
type Grip = { from: Point } & Held;
type Arranged = Pieces & Pick<Scene, "start" | "powerUps">;

/** Pull a chain by its first connection, in small steps, so that the rest follow its path. */
export function pulled(chain: Point[], to: Point): Point[] {
  const links = [...chain];
  for (let first = links[0]; first && distance(first, to) > 1e-9; first = links[0]) {
    let ahead = distance(first, to) < 0.2 ? to : along(first, bearing(first, to), 0.2);
    links.forEach((connection, k) => {
      ahead = k ? along(ahead, bearing(ahead, connection), 1) : ahead;
      links[k] = ahead;
    });
  }
  return links;
}

const shifted = ([x, y]: Point, [dx, dy]: Point): Point => [x + dx, y + dy];

function withPieceMoved(scene: Scene, piece: number, part: Part, by: Point): Arranged {
  const slid = (line: Line, moves: (end: number) => boolean) =>
    line.map((at, end) => (moves(end) ? shifted(at, by) : at)) as Line;
  return {
    ...scene,
    obstacles: scene.obstacles.map((each, k) =>
      k === piece
        ? {
            ...each,
            ends: slid(each.ends, (end) => part === "body" || part === end),
            track:
              each.track &&
              slid(each.track, (end) => part === "body" || (part === "track" && end === 1)),
            next: null,
          }
        : each,
    ),
    powerUps: scene.powerUps.map((each, k) =>
      scene.obstacles.length + k === piece ? { ...each, at: shifted(each.at, by) } : each,
    ),
  };
}

export function useArranging(scene: Scene, act: Act) {
  const [pieces, setPieces] = useState<Arranged | null>(null);
  const [attempt, setAttempt] = useState<Attempt | null>(null);
  const hand = useRef({
    grip: null as Grip | null,
    worm: [] as Point[],
    change: null as Attempt["change"] | null,
  }).current;
  const posts = () => [...scene.finish, ...scene.start];

  function cancel() {
    hand.grip = hand.change = null;
    setPieces(null);
    setAttempt(null);
  }

  function show(arranged: Arranged, change: Attempt["change"], points: Point[]) {
    hand.change = change;
    setPieces(arranged);
    setAttempt({ change, piece: JSON.stringify(hand.grip), points });
  }

  return {
    pieces,
    attempt,
    cancel,
    press(from: Point, scale: number) {
      const grips: [Point, Grip][] = posts().map((at, post) => [at, { from, post }]);
      for (const [player, worm] of Object.entries(scene.worms)) {
        for (const [segment, at] of worm.entries()) grips.push([at, { from, player, segment }]);
      }
      scene.powerUps.forEach(({ at }, k) => {
        grips.push([at, { from, piece: scene.obstacles.length + k, part: "body" }]);
      });
      scene.obstacles.forEach(({ ends: [a, b], radius, track }, piece) => {
        const handles: [Point, Part][] = distance(a, b)
          ? [
              [a, 0],
              [b, 1],
            ]
          : [];
        if (track) handles.push([track[1], "track"]);
        const handle = handles.find(([at]) => distance(at, from) <= 0.8);
        const within = distance(nearestOn([a, b], from), from) <= radius + 0.2;
        if (handle || within) grips.push([from, { from, piece, part: handle?.[1] ?? "body" }]);
      });
      const [nearest] = grips.sort(([a], [b]) => distance(a, from) - distance(b, from));
      hand.grip =
        nearest && distance(nearest[0], from) <= Math.max(0.8, 14 / scale) ? nearest[1] : null;
      hand.worm = hand.grip && "player" in hand.grip ? (scene.worms[hand.grip.player] ?? []) : [];
    },
    move(point: Point) {
      const { grip } = hand;
      if (!grip) return;
      const by: Point = [point[0] - grip.from[0], point[1] - grip.from[1]];
      if ("piece" in grip) {
        const { piece, part } = grip;
        const moved = withPieceMoved(scene, piece, part, by);
        return show(moved, { type: "move-piece", piece, part, by }, [by]);
      }
      if ("post" in grip) {
        const [a, b, upper, lower] = posts().map((at, k) =>
          k === grip.post ? shifted(at, by) : at,
        ) as [Point, Point, Point, Point];
        const to = [a, b, upper, lower][grip.post] ?? point;
        const moved: Arranged = { ...scene, finish: [a, b], start: [upper, lower] };
        return show(moved, { type: "move-post", post: grip.post, to }, [to]);
      }
      const { player, segment } = grip;
      const was = scene.worms[player] ?? [];
      const end = shifted(was[segment] ?? point, by);
      if (segment === 0) hand.worm = pulled(hand.worm, end);
      else if (segment === was.length - 1)
        hand.worm = pulled(hand.worm.toReversed(), end).reverse();
      else hand.worm = was.map((at) => shifted(at, by));
      const bends = segment === 0 || segment === was.length - 1;
      const change: Attempt["change"] = bends
        ? { type: "bend-worm", player, points: hand.worm }
        : { type: "slide-worm", player, by };
      show({ ...scene, worms: { ...scene.worms, [player]: hand.worm } }, change, hand.worm);
    },
    release() {
      const { change } = hand;
      hand.grip = hand.change = null;
      if (change) void act(change).then(() => hand.grip || cancel());
    },
  };
}
