// The page's own words. The English is in the source, and Python sends a catalogue of the rest.
import { createContext } from "preact";
import { useContext } from "preact/hooks";

/** A whole sentence or label in the reader's language, with a value for each `{name}`. */
export type Say = (english: string, values?: Record<string, string | number>) => string;

export const sayWith =
  (catalogue: Record<string, string> = {}): Say =>
  (english, values = {}) =>
    (Object.hasOwn(catalogue, english) ? (catalogue[english] as string) : english).replace(
      /\{(\w+)\}/g,
      (_, name) => String(values[name]),
    );

export const Words = createContext(sayWith());
export const useSay = () => useContext(Words);

/** Marks words for the catalogue, where they are said later. */
export const phrase = (english: string) => english;
