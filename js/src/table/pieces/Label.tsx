import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Point } from "../../protocol";

/** Whether the table is turned a quarter, so that the race runs up the screen. */
export const Turned = createContext(false);

/** The table's heading that points up the screen. */
export const useUp = () => (useContext(Turned) ? 0 : 90);

interface Props {
  at: Point;
  /** The height of the type, in the table's units. */
  size: number;
  kind: string;
  children: string | number;
}

/** Upright, centred text on the table, whose y axis points up. */
export const Label = ({ at, size, kind, children }: Props) => (
  <text
    class={`wu-label ${kind}`}
    transform={`translate(${at}) rotate(${useUp() - 90}) scale(${size / 16} ${-size / 16})`}
  >
    {children}
  </text>
);
