// An exported page's language: which one a student gets, and the HTML that was written in it.
import type { Say } from "../words";

/** With its likely script and region. A user's own language may have a name that is no code. */
function inFull(code: string) {
  try {
    return new Intl.Locale(code.replaceAll("_", "-")).maximize();
  } catch {
    return undefined;
  }
}

/** The best that is `offered` in the same language and script. "es-MX" will take "es". */
function closest(code: string, offered: string[]) {
  if (offered.includes(code)) return code;
  const full = inFull(code);
  const alike = offered.filter((each) => {
    const other = inFull(each);
    return full && other?.language === full.language && other.script === full.script;
  });
  const inRegion = alike.find((each) => inFull(each)?.region === full?.region);
  return inRegion ?? alike.find((each) => !each.includes("_")) ?? alike[0];
}

/** The first that is `wanted` and `offered`. */
export const firstOffered = (wanted: readonly string[], offered: string[]) =>
  wanted.map((code) => closest(code, offered)).find(Boolean);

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
