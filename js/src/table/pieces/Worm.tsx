import { useLook, usePaint } from "../../components/looks";
import { memoByValue } from "../../components/memoByValue";
import type { LookView, Point } from "../../protocol";
import { along, bearing, clamp, signed } from "../geometry";
import { useUp } from "./Label";

export type Mood = "calm" | "happy" | "flinching";

interface Props {
  colour: string;
  segments: Point[];
  /** The id of this worm's gradient, which has to be unique on the page. */
  gloss: string;
  /** How many tail segments the previewed route would lift. */
  lifting?: number;
  mood?: Mood;
  /** Where it is going, for its eyes to look at. Without one, they look ahead. */
  goal?: Point;
}

export const disc = (gloss: string) => <circle class="wu-disc" r="0.48" fill={`url(#${gloss})`} />;

export const symbol = (look: LookView, up: number) => (
  <path class="wu-symbol" transform={`rotate(${up - 90}) scale(.4)`} d={look.symbol} />
);

export const Worm = memoByValue(({ colour, segments, gloss, lifting = 0, mood, goal }: Props) => {
  const [look, paint, up] = [useLook(colour), usePaint(colour), useUp()];
  const [head, neck] = segments;
  if (!head || !neck) return null;
  const staying = Math.max(1, segments.length - lifting);
  const spine = segments.slice(0, staying).join(" ");
  const heading = bearing(neck, head);
  const gaze = goal ? clamp(signed(bearing(head, goal) - heading), -120, 120) : 0;
  return (
    <g class="wu-worm" data-colour={colour} data-mood={mood} style={paint}>
      <radialGradient id={gloss} cx="0.36" cy="0.7" r="0.75">
        <stop offset="0" stop-color={look.light} />
        <stop offset="0.5" stop-color={look.fill} />
        <stop offset="1" stop-color={look.dark} />
      </radialGradient>
      <polyline class="wu-worm-shadow" points={spine} transform="translate(.07 -.13)" />
      <polyline class="wu-spine" points={spine} />
      {segments.map((at, k) => (
        <g
          class="wu-segment"
          transform={`translate(${at})`}
          opacity={k < staying ? 1 : 0.4}
          style={mood && mood !== "calm" ? { "--wu-nth": k } : undefined}
        >
          {disc(gloss)}
          {k ? symbol(look, up) : <Face {...{ heading, gaze, mood }} />}
        </g>
      ))}
    </g>
  );
});

function Face({ heading, gaze, mood }: { heading: number; gaze: number; mood?: Mood }) {
  const [x, y] = along([0, 0], gaze, 0.085);
  return (
    <g transform={`rotate(${heading})`}>
      {[1, -1].map((side) => (
        <g transform={`translate(.13 ${0.21 * side})`}>
          <circle class="wu-eye" r="0.2" />
          {mood === "happy" ? (
            <path class="wu-beam" d="M-.03-.1Q.13 0-.03.1" />
          ) : mood === "flinching" ? (
            <path class="wu-beam" d="M-.09 .09L0-.08 .09 .09" transform={`scale(1 ${side})`} />
          ) : (
            <circle class="wu-pupil" r="0.105" cx={x} cy={y} />
          )}
        </g>
      ))}
      {mood === "happy" && <path class="wu-grin" d="M-.14-.2Q-.56 0-.14 .2Z" />}
      {mood === "flinching" && <circle class="wu-grin" cx="-0.24" r="0.09" />}
    </g>
  );
}
