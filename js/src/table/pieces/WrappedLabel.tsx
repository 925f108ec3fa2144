// Words on the table. They wrap, stay in view, and keep off the pieces where they can.
import type { Box, Point } from "../../protocol";
import { sees } from "../camera";
import { along, clamp } from "../geometry";
import { Label, useUp } from "./Label";

/** A generous guess at a letter's width, and a row's height, as shares of the type's size. */
const [LETTER, ROW] = [0.6, 1.2];
const LONGEST_ROW = 24;

interface Props {
  text: string;
  /** Where the words go, or with `beside` the piece that they stand next to. */
  at: Point;
  beside?: boolean;
  size: number;
  kind: string;
  view: Box;
  pieces: Point[];
}

const rowsOf = (text: string) =>
  text.match(new RegExp(`\\S.{0,${LONGEST_ROW - 1}}(?=\\s|$)|\\S{${LONGEST_ROW}}`, "gu")) ?? [];

export function WrappedLabel({ text, at, beside, size, kind, view, pieces }: Props) {
  const [up, rows] = [useUp(), rowsOf(text)];
  const wide = (LETTER * size * Math.max(...rows.map((row) => row.length))) / 2;
  const tall = (ROW * size * rows.length) / 2;
  const [dx, dy] = up ? [wide, tall] : [tall, wide];
  const inView = ([x, y]: Point): Point => [
    clamp(x, view[0] + dx, view[2] - dx),
    clamp(y, view[1] + dy, view[3] - dy),
  ];
  const covered = ([x, y]: Point) =>
    pieces.filter((each) => Math.abs(each[0] - x) < dx + 0.45 && Math.abs(each[1] - y) < dy + 0.45);
  const ways = [0.7, 1.7, 2.7].flatMap((gap) =>
    [0, 180, 270, 90].map((turn) => along(at, up + turn, gap + (turn % 180 ? wide : tall))),
  );
  const spots = (beside ? ways : [at]).map(inView);
  const [spot = at] = spots.sort((a, b) => covered(a).length - covered(b).length);
  // What belongs to a place that is out of sight would be misread at the edge.
  if (!sees(view, at)) return null;
  return (
    <>
      {rows.map((row, k) => (
        <Label at={along(spot, up, tall - ROW * size * (k + 0.5))} size={size} kind={kind}>
          {row}
        </Label>
      ))}
    </>
  );
}
