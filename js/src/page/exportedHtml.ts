// The HTML that Python wrote at export.
import type { Say } from "../words";

/** The teacher's headings of one level. */
export const headings = (level: "h1" | "h2") => [
  ...document.querySelectorAll<HTMLElement>(`.wu-words ${level}`),
];

/** Brings our own words that Python wrote at export into one language. */
export function showInLanguage(say: Say) {
  document.documentElement.lang = say.language;
  document.querySelector("body > details > summary")?.replaceChildren(say("Licences"));
  document
    .querySelector(".wu-incomplete")
    ?.replaceChildren(say("This file is incomplete. Download it again, or ask for a new copy."));
}
