import { useLook, usePaint } from "../components/looks";
import { memoByValue } from "../components/memoByValue";
import type { Look, Point } from "../protocol";
import { bearing } from "./geometry";
import type { Frame } from "./motion";

interface Props {
  colour: string;
  segments: Point[];
  /** The id of this worm's gradient, which has to be unique on the page. */
  gloss: string;
  /** How many tail segments the previewed route would lift. */
  lifting: number;
  happy: boolean;
}

const disc = (gloss: string) => <circle class="wu-disc" r="0.48" fill={`url(#${gloss})`} />;

const symbol = (look: Look) => <path class="wu-symbol" transform="scale(.4)" d={look.symbol} />;

export const Worm = memoByValue(({ colour, segments, gloss, lifting, happy }: Props) => {
  const look = useLook(colour);
  const paint = usePaint(colour);
  const [head, neck] = segments;
  if (!head || !neck) return null;
  const staying = Math.max(1, segments.length - lifting);
  const spine = segments.slice(0, staying).join(" ");
  return (
    <g class="wu-worm" data-colour={colour} style={paint}>
      <radialGradient id={gloss} cx="0.36" cy="0.7" r="0.75">
        <stop offset="0" stop-color={look.light} />
        <stop offset="0.5" stop-color={look.fill} />
        <stop offset="1" stop-color={look.dark} />
      </radialGradient>
      <polyline class="wu-worm-shadow" points={spine} transform="translate(.07 -.13)" />
      <polyline class="wu-spine" points={spine} />
      {segments.map((at, k) => (
        <g class="wu-segment" transform={`translate(${at})`} opacity={k < staying ? 1 : 0.4}>
          {disc(gloss)}
          {k ? symbol(look) : <Face heading={bearing(neck, head)} happy={happy} />}
        </g>
      ))}
    </g>
  );
});

/** A tail segment in the air, on its way to the head. */
export const Lifted = ({
  colour,
  over,
  height,
  gloss,
}: NonNullable<Frame["lifted"]> & { gloss: string }) => (
  <g class="wu-lifted" transform={`translate(${over})`} style={usePaint(colour)}>
    <circle class="wu-shadow" r="0.45" cx="0.07" cy="-0.13" />
    <g transform={`translate(0 ${1.35 * height}) scale(${1 + 0.35 * height})`}>
      {disc(gloss)}
      {symbol(useLook(colour))}
    </g>
  </g>
);

const Face = ({ heading, happy }: { heading: number; happy: boolean }) => (
  <g transform={`rotate(${heading})`}>
    {[0.21, -0.21].map((y) => (
      <g transform={`translate(.13 ${y})`}>
        <circle class="wu-eye" r="0.2" />
        {happy ? (
          <path class="wu-beam" d="M-.03-.1Q.13 0-.03.1" />
        ) : (
          <circle class="wu-pupil" r="0.105" cx="0.06" />
        )}
      </g>
    ))}
  </g>
);
