// How each player is told apart: colours from Python's palette, and a symbol.
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { LookView } from "../protocol";

export const Looks = createContext<Record<string, LookView>>({});

const NOBODY: LookView = {
  name: "",
  fill: "#777",
  light: "#bbb",
  dark: "#444",
  ink: "#fff",
  symbol: "",
};

export const useLook = (colour: string | null) => useContext(Looks)[colour ?? ""] ?? NOBODY;

/** A style that hands a player's colours to everything inside an element. */
export function usePaint(colour: string | null) {
  const { fill, light, dark, ink } = useLook(colour);
  return { "--wu-fill": fill, "--wu-light": light, "--wu-dark": dark, "--wu-ink": ink };
}

export const Emblem = ({ colour }: { colour: string }) => (
  <svg class="wu-emblem" viewBox="-.7 -.7 1.4 1.4" aria-hidden="true">
    <path transform="scale(1 -1)" d={useLook(colour).symbol} />
  </svg>
);
