// Which of an exported page's languages a student gets. Python has not started when that is needed.
import { localeOf } from "../words";

/** With its likely script and region. */
const inFull = (code: string) => localeOf(code)?.maximize();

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
