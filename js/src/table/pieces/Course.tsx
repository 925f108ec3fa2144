// The table's furniture: its top, the start, the finish and the ruler.

import { memoByValue } from "../../components/memoByValue";
import type { Box, Line, Point, Post, Scene } from "../../protocol";
import { useSay } from "../../words";
import { sees } from "../camera";
import { along, bearing, between, clamp, distance } from "../geometry";
import { Label, useUp } from "./Label";

export const TableTop = memoByValue(({ edges, start }: Pick<Scene, "edges" | "start">) => {
  const [left, bottom, right, top] = edges;
  return (
    <g>
      <rect
        class="wu-top"
        x={left}
        y={bottom}
        width={right - left}
        height={top - bottom}
        rx="0.5"
      />
      <polyline class="wu-start" points={start.join(" ")} />
      {start.map((at) => (
        <g transform={`translate(${at})`}>
          <circle class="wu-shadow" r="0.5" cx="0.07" cy="-0.13" />
          <circle class="wu-start-post" r="0.46" />
          <circle class="wu-start-cap" r="0.2" />
        </g>
      ))}
    </g>
  );
});

/** Ticks along the bottom and the left, in the same units as Python's coordinates. */
export const Ruler = memoByValue(({ view, scale }: { view: Box; scale: number }) => {
  const say = useSay();
  const [left, bottom, right, top] = view;
  const pixel = 1 / scale;
  const step = [2, 4, 8, 16, 50, 100].find((units) => units * scale >= 52) ?? 200;
  const ticks = (from: number, to: number) => {
    const first = Math.ceil(from / step);
    return Array.from({ length: Math.floor(to / step) - first + 1 }, (_, k) => (first + k) * step);
  };
  const xs = ticks(left + 80 * pixel, right - 10 * pixel);
  const ys = ticks(bottom + 30 * pixel, top - 14 * pixel);
  const marks = [
    ...xs.map((x) => `M${x} ${bottom}v${5 * pixel}`),
    ...ys.map((y) => `M${left} ${y}h${5 * pixel}`),
  ];
  const label = (at: Point, text: string | number) => (
    <Label at={at} size={10.5 * pixel} kind="wu-tick">
      {text}
    </Label>
  );
  return (
    <g class="wu-ruler">
      <path
        class="wu-dots"
        d={xs.flatMap((x) => ys.map((y) => `M${x} ${y}h0`)).join("")}
        stroke-width={2.5 * pixel}
      />
      <path d={marks.join("")} stroke-width={pixel} />
      {xs.map((x) => label([x, bottom + 13 * pixel], x))}
      {ys.map((y) => label([left + 15 * pixel, y], y))}
      {label([left + 34 * pixel, bottom + 13 * pixel], say("segments"))}
    </g>
  );
});

/** The chequered line between the posts. */
export const Ribbon = memoByValue(({ line, kind = "" }: { line: Line; kind?: string }) => {
  const length = distance(...line);
  const square = length / Math.max(1, Math.round(length / 0.25));
  return (
    <g class={`wu-ribbon ${kind}`} transform={`translate(${line[0]}) rotate(${bearing(...line)})`}>
      <path class="wu-ribbon-cloth" d={`M0 0H${length}`} stroke-width={2 * square} />
      <path
        class="wu-ribbon-squares"
        d={`M0 ${square / 2}H${length}M${length} ${-square / 2}H0`}
        stroke-width={square}
        stroke-dasharray={square}
      />
    </g>
  );
});

export const FinishPost = memoByValue(
  ({ at, post, kind = "" }: { at: Point; post: Post; kind?: string }) => (
    <g class={`wu-post ${kind}`} data-post={post} transform={`translate(${at})`}>
      <circle class="wu-post-halo" r="0.95" />
      <circle class="wu-shadow" r="0.5" cx="0.07" cy="-0.13" />
      <circle class="wu-post-body" r="0.5" />
      <Label at={[0, 0]} size={0.68} kind="wu-post-letter">
        {post}
      </Label>
    </g>
  ),
);

/** Points at the finish line from the edge of the view, when it is out of sight. */
export function Signpost({ finish, view, scale }: { finish: Line; view: Box; scale: number }) {
  const say = useSay();
  const [left, bottom, right, top] = view;
  const [middle, up] = [between(...finish, 0.5), useUp()];
  if ([...finish, middle].some((at) => sees(view, at))) return null;
  // The word is wider than it is tall, and the ruler runs along the left and the bottom.
  const [dx, dy] = up ? [58, 42] : [30, 44];
  const at: Point = [
    clamp(middle[0], left + dx / scale, right - dx / scale),
    clamp(middle[1], bottom + dy / scale, top - dy / scale),
  ];
  const heading = bearing(at, middle);
  const sideways = Math.abs(Math.sin(((heading - up) * Math.PI) / 180));
  const tip = along(at, heading, (14 + 16 * sideways) / scale);
  return (
    <g class="wu-signpost">
      <path
        d="M-3-5L5 0-3 5Z"
        transform={`translate(${tip}) rotate(${heading}) scale(${1 / scale})`}
      />
      <Label at={at} size={12 / scale} kind="wu-note">
        {say("Finish")}
      </Label>
    </g>
  );
}
