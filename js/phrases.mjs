// Finds the front end's English, for Python to put in the catalogue.
import { readdirSync, readFileSync } from "node:fs";

const CALL = /\b(?:say|phrase)\(\s*("(?:[^"\\]|\\.)*")/g;

/** Each phrase in a folder of `js/`, in order, with the first file that has it. */
export function phrasesIn(folder) {
  const files = readdirSync(folder, { recursive: true })
    .filter((name) => /\.tsx?$/.test(name))
    .map((name) => `${folder}/${name.replaceAll("\\", "/")}`)
    .sort();
  const found = new Map();
  for (const file of files) {
    for (const [, literal] of readFileSync(file, "utf8").matchAll(CALL)) {
      const english = JSON.parse(literal);
      if (!found.has(english)) found.set(english, `js/${file}`);
    }
  }
  return Object.fromEntries([...found.keys()].sort().map((each) => [each, found.get(each)]));
}
