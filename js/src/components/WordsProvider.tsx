// Gives all that is inside it the words that Python sent last, and tells the browser their language.
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import type { View } from "../protocol";
import { sayWith, Words } from "../words";
import type { Watchable } from "./useRepaint";

interface Props {
  source: Watchable & { view: Partial<Pick<View, "words">> };
  /** The element that has the `lang` and `translate` attributes. */
  within: HTMLElement;
  children: ComponentChildren;
}

export function WordsProvider({ source, within, children }: Props) {
  // The words stay the same object until they change, so a click repaints nothing here.
  const [words, setWords] = useState(source.view.words);
  const say = useMemo(() => sayWith(words), [words]);
  useLayoutEffect(() => source.watch(() => setWords(source.view.words)), [source]);
  useLayoutEffect(() => within.setAttribute("lang", say.language), [within, say]);
  // A browser's translator swaps text for copies, which would then never be brought up to date.
  useLayoutEffect(() => within.setAttribute("translate", "no"), [within]);
  return <Words.Provider value={say}>{children}</Words.Provider>;
}
