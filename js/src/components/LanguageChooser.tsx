// A globe and the language's name, with the browser's own list laid unseen over them.
import { tagOf, useSay } from "../words";
import { Icon } from "./Icon";
import { memoByValue } from "./memoByValue";

/** What a language calls itself, so that somebody who reads no other can find it. */
function ownName(code: string) {
  const tag = tagOf(code);
  const names = new Intl.DisplayNames(tag, { type: "language", fallback: "none" });
  const name = (tag !== "und" && names.of(tag)) || code;
  return name.charAt(0).toLocaleUpperCase(tag) + name.slice(1);
}

interface Props {
  languages: string[];
  chosen: string;
  choose(language: string): unknown;
}

export const LanguageChooser = memoByValue(({ languages, chosen, choose }: Props) => {
  const say = useSay();
  if (languages.length < 2) return null;
  return (
    <label class="wu-language">
      <Icon name="globe" />
      <span aria-hidden="true">{ownName(chosen)}</span>
      <select
        aria-label={say("Language")}
        value={chosen}
        onChange={({ currentTarget }) => choose(currentTarget.value)}
      >
        {languages.map((code) => (
          <option value={code} lang={tagOf(code)}>
            {ownName(code)}
          </option>
        ))}
      </select>
    </label>
  );
});
