// The languages that a student would like, best first. The room chooses among them.
const KEY = "wormup-language";
const MOST = 8;

/** A browser may refuse all storage. The choice then lasts until the page is reloaded. */
let chosen: string | null = null;

export function rememberLanguage(language: string) {
  chosen = language;
  try {
    localStorage.setItem(KEY, language);
  } catch {}
}

export function wantedLanguages() {
  try {
    chosen ??= localStorage.getItem(KEY);
  } catch {}
  return [...(chosen ? [chosen] : []), ...navigator.languages].slice(0, MOST);
}
