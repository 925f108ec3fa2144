// What is drawn on the table to help the mover: the fan, the route, and the pivot's band.

import type { Swing } from "../../input/useSwing";
import type { Arc, Line, Point, Post, RoutePreview, Swings } from "../../protocol";
import { useSay } from "../../words";
import { along, bearing, distance, heldFirst, sectors, swung } from "../geometry";
import { Ribbon } from "./Course";
import { Label } from "./Label";

export const Fan = ({ head, arcs }: { head: Point; arcs: Arc[] }) => (
  <g class="wu-fan">
    <path d={sectors(head, 0.5, 1.55, arcs)} />
    <path class="wu-fan-rim" d={sectors(head, 1.47, 1.55, arcs)} />
  </g>
);

export const Ghosts = ({ route, laid }: { route: RoutePreview; laid: number }) => (
  <g>
    {route.points.map((at, k) => {
      const wins = route.wins && k === route.points.length - 1;
      return (
        <g class={wins ? "wu-ghost wu-wins" : "wu-ghost"} transform={`translate(${at})`}>
          <circle r="0.46" />
          <Label at={[0, 0]} size={0.56} kind="wu-count">
            {wins ? "★" : laid + k + 1}
          </Label>
        </g>
      );
    })}
  </g>
);

/** Where a swing in the Advice tab would put the line. */
export const Landing = ({ finish }: { finish: Line }) => (
  <g class="wu-landing">
    <Ribbon line={finish} />
    {finish.map((at) => (
      <circle r="0.5" transform={`translate(${at})`} />
    ))}
  </g>
);

/** The keyboard's pointer. It is the same size on the screen at any scale. */
export const Crosshair = (props: { at: Point; holding: boolean; scale: number }) => (
  <g class="wu-crosshair" transform={`translate(${props.at}) scale(${1 / props.scale})`}>
    {["wu-crosshair-halo", ""].map((kind) => (
      <g class={kind}>
        <circle r={props.holding ? 6 : 11} />
        <path d="M-17 0H-6M17 0H6M0-17V-6M0 17V6" />
      </g>
    ))}
  </g>
);

interface BandsProps {
  finish: Line;
  swings: Swings;
  hold?: Post;
  /** Whether the chances take the place of a held post's band. */
  shaded: boolean;
}

/** Where the free post may land: both posts' bands, until one is picked up. */
export function Bands({ finish, swings, hold, shaded }: BandsProps) {
  const radius = distance(...finish);
  return (
    <g>
      {(hold ? (shaded ? [] : [hold]) : (["A", "B"] as const)).map((post) => {
        const [held, free] = heldFirst(finish, post);
        const band = sectors(
          held,
          radius - 0.3,
          radius + 0.3,
          swings[post].arcs,
          bearing(held, free),
        );
        return <path class={hold ? "wu-band" : "wu-band wu-faint"} d={band} />;
      })}
      {hold && <Ribbon line={finish} kind="wu-faint" />}
    </g>
  );
}

export function SwingLabels({
  finish,
  swing,
  scale,
  barred,
}: {
  finish: Line;
  swing: Swing;
  scale: number;
  barred: boolean;
}) {
  const say = useSay();
  if (swing.hand === "springing") return null;
  const [held, free] = heldFirst(swung(finish, swing.hold, swing.degrees), swing.hold);
  const gap = 0.9 + 18 / scale;
  return (
    <g>
      <Label at={along(held, bearing(free, held), gap)} size={12 / scale} kind="wu-note">
        {say("held")}
      </Label>
      <Label
        at={along(free, bearing(held, free) + 60, gap)}
        size={13 / scale}
        kind="wu-note wu-angle"
      >
        {barred ? `✕ ${say("no room")}` : `${swing.degrees}°`}
      </Label>
    </g>
  );
}
