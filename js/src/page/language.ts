// An exported page's language: which one a student gets, and the HTML that was written in it.
import type { Say } from "../words";

const folded = (code: string) => code.toLowerCase().replaceAll("_", "-");

/** The first that is `wanted` and `offered`. Somebody who wants "es-MX" will take "es". */
export function firstOffered(wanted: readonly string[], offered: string[]) {
  return wanted
    .map(folded)
    .flatMap((code) => [code, code.split("-")[0]])
    .map((code) => offered.find((each) => folded(each) === code))
    .find(Boolean);
}

/** The teacher's headings of one level, without those in the other languages. */
export const headings = (level: "h1" | "h2") =>
  [...document.querySelectorAll<HTMLElement>(`.wu-words ${level}`)].filter(
    (each) => !each.closest("[hidden]"),
  );

/** Brings all that Python wrote at export into one language. */
export function showWritten(language: string, say: Say) {
  document.documentElement.lang = say.language;
  for (const each of document.querySelectorAll<HTMLElement>("[data-language]")) {
    each.hidden = each.dataset.language !== language;
  }
  document.title = headings("h1")[0]?.textContent || document.title;
  document.querySelector("body > details > summary")?.replaceChildren(say("Licences"));
  document
    .querySelector(".wu-incomplete")
    ?.replaceChildren(say("This file is incomplete. Download it again, or ask for a new copy."));
}
