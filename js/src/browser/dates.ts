// ISO 8601 times, as the reader's language and clock have them.

// A formatter is slow to make, and a grid has a time in every cell.
const made = new Map<string, Intl.DateTimeFormat>();

function formatter(language: string, timeStyle?: "short") {
  const key = `${language} ${timeStyle}`;
  const found =
    made.get(key) ?? new Intl.DateTimeFormat(language, { dateStyle: "medium", timeStyle });
  made.set(key, found);
  return found;
}

export const dayAndTime = (time: string, language: string) =>
  formatter(language, "short").format(new Date(time));

/** From the first of these days to the last. */
export function days(times: string[], language: string) {
  const moments = times.map(Date.parse);
  return formatter(language).formatRange(Math.min(...moments), Math.max(...moments));
}

/** The same, or nothing if they are all today. */
export function earlierDays(times: string[], language: string) {
  const [known, midnight] = [times.filter(Boolean), new Date().setHours(0, 0, 0, 0)];
  return known.some((time) => Date.parse(time) < midnight) ? days(known, language) : "";
}
