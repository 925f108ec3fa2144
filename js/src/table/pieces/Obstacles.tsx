// A course's pieces: rocks and walls with their patrols, power-ups, and the worms that have one.

import { memoByValue } from "../../components/memoByValue";
import type { Box, ObstacleShape, Pieces, Point, Scene, Sign } from "../../protocol";
import { useSay } from "../../words";
import { between, distance } from "../geometry";
import { powerUpWords } from "../pieceWords";
import { WrappedLabel } from "./WrappedLabel";

export const Obstacles = ({ obstacles }: Pick<Pieces, "obstacles">) => (
  <g class="wu-obstacles">
    {obstacles.map((each) => (
      <Solid {...each} />
    ))}
  </g>
);

const Solid = memoByValue(({ ends, radius, look: [top, edge], track, next }: ObstacleShape) => {
  const [points, rock] = [ends.join(" "), !distance(...ends)];
  const middle = between(...ends, 0.5);
  return (
    <g>
      {track && <polyline class="wu-track" points={track.join(" ")} />}
      {track && <circle class="wu-track-end" r="0.22" transform={`translate(${track[1]})`} />}
      {next && (
        <polyline points={next.join(" ")} stroke={edge} stroke-width={2 * radius} opacity="0.28" />
      )}
      <polyline
        class="wu-cast"
        points={points}
        stroke-width={2 * radius}
        transform="translate(.08 -.14)"
      />
      <polyline points={points} stroke={edge} stroke-width={2 * radius} />
      <polyline points={points} stroke={top} stroke-width={2 * radius - 0.24} />
      {rock ? (
        <g transform={`translate(${middle}) scale(${radius})`}>
          <path d="M-.62 .18L-.3 .6 .22 .66-.12 .22Z" fill="#fff" opacity="0.3" />
          <path d="M.66-.1L.42-.58-.16-.68 .24-.3Z" fill={edge} opacity="0.4" />
        </g>
      ) : (
        <polyline
          class="wu-bricks"
          points={points}
          stroke={edge}
          stroke-width={2 * radius - 0.24}
        />
      )}
    </g>
  );
});

const Token = ({ at, look: [fill, sign] }: { at: Point; look: Sign }) => (
  <g transform={`translate(${at})`}>
    <circle r="0.72" fill={fill} opacity="0.22" />
    <circle r="0.5" fill={fill} />
    <path d={sign} fill="#fff" transform="scale(.62)" />
  </g>
);

export const PowerUps = memoByValue(({ powerUps }: Pick<Scene, "powerUps">) => (
  <g>
    {powerUps.map((each) => (
      <Token {...each} />
    ))}
  </g>
));

type Powered = Pick<Scene, "effects" | "worms">;

/** A glow under a worm for each power-up that it has. */
export const Auras = ({ effects, worms }: Powered) => (
  <g>
    {effects.map(({ colour, look: [fill] }) => (
      <polyline class="wu-aura" points={worms[colour]?.join(" ")} stroke={fill} />
    ))}
  </g>
);

/** By each worm's head, the segments for which its power-ups still work. */
export const Counts = ({ effects, worms, scale, view }: Powered & { scale: number; view: Box }) => {
  const say = useSay();
  return (
    <g>
      {Object.entries(worms).map(([colour, [head]]) => {
        const own = effects.filter((each) => each.colour === colour);
        return (
          head &&
          own.length > 0 && (
            <WrappedLabel
              text={own.map(({ kind, left }) => say(powerUpWords(kind).lasts, { left })).join(", ")}
              at={head}
              beside
              size={12 / scale}
              kind="wu-note"
              view={view}
              pieces={Object.values(worms).flat()}
            />
          )
        );
      })}
    </g>
  );
};
