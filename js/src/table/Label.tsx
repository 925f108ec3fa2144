import type { Point } from "../protocol";

interface Props {
  at: Point;
  /** The height of the type, in the table's units. */
  size: number;
  kind: string;
  children: string | number;
}

/** Upright, centred text on the table, whose y axis points up. */
export const Label = ({ at, size, kind, children }: Props) => (
  <text class={`wu-label ${kind}`} transform={`translate(${at}) scale(${size / 16} ${-size / 16})`}>
    {children}
  </text>
);
