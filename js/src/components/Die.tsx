import type { Face } from "../protocol";
import { Emblem, usePaint } from "./looks";
import { memoByValue } from "./memoByValue";

interface Props {
  colour: string;
  face: Face | null;
  kind: "blank" | "sealed" | "shown" | "cancelled" | "slot";
}

/** A player's die, in their colours. */
export const Die = memoByValue(({ colour, face, kind }: Props) => (
  <span class={`wu-die wu-${kind}`} style={usePaint(colour)}>
    {kind === "sealed" ? "?" : (face ?? <Emblem colour={colour} />)}
  </span>
));
