import { useContext } from "preact/hooks";
import { Looks } from "../components/looks";
import { memoByValue } from "../components/memoByValue";
import type { Miniature as Picture } from "../protocol";

/** A table drawn small and plainly, since there may be 150 on one screen. */
export const Miniature = memoByValue(({ worms, finish, obstacles, box }: Picture) => {
  const [looks, [left, bottom, right, top]] = [useContext(Looks), box];
  return (
    <svg
      class="wu-mini"
      viewBox={`${left} ${-top} ${right - left} ${top - bottom}`}
      aria-hidden="true"
    >
      <g transform="scale(1 -1)">
        {obstacles.map(({ ends, radius, look }) => (
          <polyline points={ends.join(" ")} stroke={look[0]} stroke-width={2 * radius} />
        ))}
        <polyline class="wu-mini-line" points={finish.join(" ")} />
        <path class="wu-mini-posts" d={finish.map((at) => `M${at}h0`).join("")} />
        {Object.entries(worms).map(([colour, segments]) => (
          <>
            <path d={segments.map((at) => `M${at}h0`).join("")} stroke={looks[colour]?.fill} />
            <path d={`M${segments[0]}h0`} stroke="#fff" stroke-width="0.4" />
          </>
        ))}
      </g>
    </svg>
  );
});
