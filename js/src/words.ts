// The page's own words. The English is in the source, and Python sends a catalogue of the rest.
// `build.mjs` lists each string literal that is given to `say` or `phrase`.
// There are no plural forms here, so a sentence that needs one is made in Python.
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Words as Catalogue } from "./protocol";

export interface Say {
  /** A whole sentence or label in the reader's language, with a value for each `{name}`. */
  (english: string, values?: Record<string, string | number>): string;
  /** As a browser writes it, for `lang` and for `Intl`. */
  language: string;
}

/** The locale for one of Python's codes, such as "pt_BR". A user's file may have any name. */
export function localeOf(code: string) {
  try {
    return new Intl.Locale(code.replaceAll("_", "-"));
  } catch {
    return undefined;
  }
}

/** The code as a browser writes it. */
export const tagOf = (code: string) => localeOf(code)?.baseName ?? "und";

/** With no catalogue, it speaks English. */
export function sayWith(catalogue?: Catalogue | null): Say {
  const [language, phrases] = [tagOf(catalogue?.language ?? "en"), catalogue?.phrases ?? {}];
  // Formatting is slow, and a whole number needs none.
  const written = (value: string | number) =>
    typeof value === "string" || Number.isInteger(value)
      ? String(value)
      : value.toLocaleString(language, { useGrouping: false });
  const say = (english: string, values?: Record<string, string | number>) => {
    const said = Object.hasOwn(phrases, english) ? (phrases[english] as string) : english;
    if (!values) return said;
    return said.replace(/\{(\w+)\}(\.(?!\S))?/g, (_, name, stop = "") => {
      const value = written(values[name] ?? "");
      return value.endsWith(".") ? value : value + stop; // a name may end in a full stop
    });
  };
  return Object.assign(say, { language });
}

export const Words = createContext(sayWith());
export const useSay = () => useContext(Words);

/** Marks words for the catalogue, where they are said later. */
export const phrase = (english: string) => english;

/** An error whose message is a `phrase`, for whoever catches it to say. */
export class PhrasedError extends Error {}
