// @vitest-environment happy-dom
import { h, render } from "preact";
import { act } from "preact/test-utils";
import { expect, test, vi } from "vitest";
import { LanguageChooser } from "../src/components/LanguageChooser";
import { WordsProvider } from "../src/components/WordsProvider";
import { firstOffered } from "../src/page/language";
import { rememberLanguage, wantedLanguages } from "../src/room/student/device";
import { pointInWords } from "../src/table/places";
import { sayWith } from "../src/words";

const GERMAN = { language: "de", phrases: { "{x}, {y}": "{x}; {y}", Language: "Sprache" } };

test("decimals are written in the reader's way", () => {
  expect(pointInWords(sayWith(), [3.26, -0.01])).toBe("3.3, 0");
  expect(pointInWords(sayWith(GERMAN), [3.26, 1200])).toBe("3,3; 1200");
});

test("a value is never read as a phrase", () => {
  expect(sayWith(GERMAN)("Rename {name}", { name: "{name} $&" })).toBe("Rename {name} $&");
});

test.each([
  ["pt_BR", "pt-BR"],
  ["my own", "und"],
])("the catalogue %s has the tag %s", (language, tag) => {
  const say = sayWith({ language, phrases: {} });
  expect(say.language).toBe(tag);
  expect(say("{x}", { x: 0.5 })).toMatch(/^0.5$/);
});

test.each([
  [["fr", "es-MX", "de"], "es"],
  [["pt-br"], "pt_BR"],
  [["", "fr"], undefined],
  [["zh-TW"], "zh_Hant_TW"],
  [["zh-CN"], undefined],
])("a page gives somebody who wants %j %s", (wanted, given) => {
  expect(firstOffered(wanted, ["en", "de", "es", "pt_BR", "zh_Hant_TW"])).toBe(given);
});

test("a student's choice is asked for first, though the browser will not keep it", () => {
  vi.stubGlobal("localStorage", undefined);
  vi.stubGlobal("navigator", { languages: [..."abcdefghij"] });
  rememberLanguage("de");
  expect(wantedLanguages()).toEqual(["de", ..."abcdefg"]);
  vi.unstubAllGlobals();
});

test("new words reach a memoised component, which stays the same element", async () => {
  const [within, watchers] = [document.createElement("div"), []];
  const source = { view: { words: null }, watch: (watcher) => void watchers.push(watcher) };
  const chooser = h(LanguageChooser, { languages: ["en", "es", "my own"], chosen: "en" });
  await act(() => render(h(WordsProvider, { source, within }, chooser), within));
  const list = within.querySelector("select");
  expect([...list.options].map(({ text }) => text)).toEqual(["English", "Español", "My own"]);

  source.view.words = GERMAN;
  await act(watchers[0]);
  expect([within.lang, list.getAttribute("aria-label")]).toEqual(["de", "Sprache"]);
  expect(within.querySelector("select")).toBe(list);
});
