// What a student's browser remembers for every room: who they are, and their language.
import { randomId } from "../../browser/randomId";
import { SafeStorage } from "../../browser/storage";

const storage = new SafeStorage("localStorage", "wormup-");
const MOST_LANGUAGES = 8;

/** What the room knows this device by. If it cannot be kept, a reload needs the teacher's help. */
export function deviceToken() {
  const token = storage.read("token") || randomId(16);
  storage.write("token", token);
  return token;
}

export const rememberLanguage = (language: string) => storage.write("language", language);

/** The languages that the student would like, best first. The room chooses among them. */
export function wantedLanguages() {
  const chosen = storage.read("language");
  return [...(chosen ? [chosen] : []), ...navigator.languages].slice(0, MOST_LANGUAGES);
}
