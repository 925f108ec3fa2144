// What a study lays over the table: marks, another line's ghosts, and the pieces at fault.

import { useRef } from "preact/hooks";
import { usePaint } from "../../components/looks";
import type { Box, Mark, Pieces, Point } from "../../protocol";
import { bearing, between, distance } from "../geometry";
import { Ribbon } from "./Course";
import { WrappedLabel } from "./WrappedLabel";

interface Props {
  marks: Mark[];
  scale: number;
  view: Box;
  /** What a label should keep off. */
  pieces: Point[];
}

/** While worms crawl, only the marks that stay where they were are shown. */
export function useSettled(marks: Mark[], moving: boolean) {
  const before = useRef(marks);
  if (!moving) before.current = marks;
  return marks.filter((mark) => before.current.some((was) => `${was.points}` === `${mark.points}`));
}

export const Marks = ({ marks, scale, view, pieces }: Props) => (
  <g>
    {marks.map(({ kind, points: [start = [0, 0], end = start], text = "" }) => {
      if (kind === "ring")
        return <circle class="wu-ring" r="0.9" transform={`translate(${start})`} />;
      if (kind === "label") {
        return (
          <WrappedLabel
            {...{ text, view, pieces }}
            at={end}
            beside={end !== start}
            size={14 / scale}
            kind="wu-note wu-mark-label"
          />
        );
      }
      const neck = between(end, start, 0.45 / Math.max(0.45, distance(start, end)));
      return (
        <g class="wu-arrow">
          <polyline points={`${start} ${neck}`} />
          <path
            d="M0 0L-.62 .32V-.32Z"
            transform={`translate(${end}) rotate(${bearing(start, end)})`}
          />
        </g>
      );
    })}
  </g>
);

export const OtherLine = ({ worms, finish }: Pieces) => (
  <g>
    <Ribbon line={finish} kind="wu-faint" />
    {Object.entries(worms).map(([colour, segments]) => (
      <GhostWorm key={colour} colour={colour} segments={segments} />
    ))}
  </g>
);

const GhostWorm = ({ colour, segments }: { colour: string; segments: Point[] }) => (
  <g class="wu-ghost-worm" data-colour={colour} style={usePaint(colour)}>
    {segments.map((at, k) => (
      <circle class={k ? "" : "wu-ghost-head"} r="0.46" transform={`translate(${at})`} />
    ))}
  </g>
);

export const Faults = ({ spots }: { spots: Point[] }) => (
  <g>
    {spots.map((at) => (
      <circle class="wu-fault" r="0.8" transform={`translate(${at})`} />
    ))}
  </g>
);
