// On the table: a held post's arc, shaded by how good each landing is, and the best choice.
import { useMemo } from "preact/hooks";
import { usePaint } from "../components/looks";
import type { Arc, BestChoice, Line, Point, Post, Scene, ShadedArcs } from "../protocol";
import { along, atDegree, bearing, distance, heldFirst, sectors } from "../table/geometry";
import { Ghosts, Landing } from "../table/pieces/Guides";
import { Label } from "../table/pieces/Label";

const SHADES = 8;
/** Points. Landings that differ by less than this are not stretched from palest to strongest. */
const LEAST_RANGE = 20;

/** The runs of degrees that take each shade, the palest first. One scale serves both posts. */
export function shadesOf({ shades, swings }: ShadedArcs, seat: number, hold: Post): Arc[][] {
  const all = Object.values(shades).flatMap(({ chances }) => chances.map(([, c]) => c[seat] ?? 0));
  const [least, most] = [Math.min(...all), Math.max(...all)];
  const range = Math.max(most - least, LEAST_RANGE);
  const runs = Array.from({ length: SHADES }, (): Arc[] => []);
  for (const [first, last] of swings[hold].arcs) {
    for (let degree = first; degree <= last; degree++) {
      const above = (atDegree(shades[hold].chances, degree)?.[seat] ?? 0) - (least + most) / 2;
      const arcs = runs[Math.round((0.5 + above / range) * (SHADES - 1))];
      const run = arcs?.at(-1);
      if (run?.[1] === degree - 1) run[1] = degree;
      else arcs?.push([degree, degree]);
    }
  }
  return runs;
}

const Star = ({ at }: { at: Point }) => (
  <Label at={at} size={1.3} kind="wu-star">
    ★
  </Label>
);

interface Props {
  finish: Line;
  arcs: ShadedArcs;
  seat: number;
  hold: Post;
}

export function Shading({ finish, arcs, seat, hold }: Props) {
  const paint = usePaint(arcs.player);
  return useMemo(() => {
    const [held, free] = heldFirst(finish, hold);
    const [radius, turn] = [distance(held, free), bearing(held, free)];
    return (
      <g class="wu-shading" style={paint}>
        {shadesOf(arcs, seat, hold).map((runs, shade) => {
          // A better landing is wider too, so that colour is not the only sign.
          const half = 0.1 + (0.36 * shade) / (SHADES - 1);
          const path = sectors(held, radius - half, radius + half, runs, turn);
          return <path d={path} opacity={0.22 + (0.7 * shade) / (SHADES - 1)} />;
        })}
        <Star at={along(held, turn + arcs.shades[hold].best, radius)} />
      </g>
    );
  }, [finish, arcs, seat, hold]);
}

/** A route or a swing is drawn where it would go. Any other choice is written by the worm. */
export function Best({ best, scene, scale }: { best: BestChoice; scene: Scene; scale: number }) {
  const { route, finish, text } = best.choice;
  const [x, y] = scene.worms[best.player]?.[0] ?? [0, 0];
  const moved = finish?.find((post) => scene.finish.every((at) => distance(at, post) > 0.01));
  return (
    <g class="wu-best" style={usePaint(best.player)}>
      {finish && <Landing finish={finish} />}
      <Ghosts route={{ points: route, wins: false }} laid={0} />
      {moved && <Star at={moved} />}
      {!moved && route.length === 0 && (
        <Label at={[x + 0.6 + 12 / scale, y + 0.6 + 12 / scale]} size={14 / scale} kind="wu-note">
          {`★ ${text}`}
        </Label>
      )}
    </g>
  );
}
