// The HTML that Python wrote at export, which has the teacher's words in every language.
import type { Say } from "../words";

/** The teacher's headings of one level, without those in the other languages. */
export const headings = (level: "h1" | "h2") =>
  [...document.querySelectorAll<HTMLElement>(`.wu-words ${level}`)].filter(
    (each) => !each.closest("[hidden]"),
  );

/** Brings all that Python wrote at export into one language. */
export function showInLanguage(language: string, say: Say) {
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
