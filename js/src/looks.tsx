// How each player is told apart: colours from Python's palette, and a symbol.
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Look } from "./state";

export const Looks = createContext<Record<string, Look>>({});

const NOBODY: Look = { fill: "#777", light: "#bbb", dark: "#444", ink: "#fff", symbol: "circle" };

/** Each is drawn to look the same size, about one unit across, with y up. */
export const SYMBOLS: Record<string, string> = {
  circle: "M.42 0A.42 .42 0 1 0-.42 0A.42 .42 0 1 0 .42 0Z",
  triangle: "M0 .58L.55-.38H-.55Z",
  square: "M-.4-.4H.4V.4H-.4Z",
  diamond: "M0 .62L.46 0 0-.62-.46 0Z",
  star: "M0 .66L.17.24.63.2.28-.09.39-.53 0-.29-.39-.53-.28-.09-.63.2-.17.24Z",
};

export const useLook = (colour: string | null) => useContext(Looks)[colour ?? ""] ?? NOBODY;

/** A style that hands a player's colours to everything inside an element. */
export function usePaint(colour: string | null) {
  const { fill, light, dark, ink } = useLook(colour);
  return { "--wu-fill": fill, "--wu-light": light, "--wu-dark": dark, "--wu-ink": ink };
}

export const Emblem = ({ colour }: { colour: string }) => (
  <svg class="wu-emblem" viewBox="-.7 -.7 1.4 1.4" aria-hidden="true">
    <path transform="scale(1 -1)" d={SYMBOLS[useLook(colour).symbol]} />
  </svg>
);
