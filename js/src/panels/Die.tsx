import { Emblem, usePaint } from "../looks";
import type { Face } from "../state";
import { steady } from "../steady";

interface Props {
  colour: string;
  face: Face | null;
  kind: "blank" | "sealed" | "shown" | "cancelled" | "slot";
}

export const Die = steady(({ colour, face, kind }: Props) => (
  <span class={`wu-die wu-${kind}`} style={usePaint(colour)}>
    {kind === "sealed" ? "?" : (face ?? <Emblem colour={colour} />)}
  </span>
));
