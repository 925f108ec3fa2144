/** An ISO 8601 time, as the reader's language and clock have it. */
export const dayAndTime = (time: string, language: string) =>
  new Date(time).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" });

export const day = (time: string, language: string) =>
  new Date(time).toLocaleDateString(language, { dateStyle: "medium" });
