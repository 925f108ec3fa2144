// An exported page's entry. It runs while the large files after it are still arriving.
import { type ComponentChildren, render } from "preact";
import { followTheme } from "../browser/theme";
import { Words } from "../words";
import { GameApp } from "./app/GameApp";
import { showInLanguage } from "./exportedHtml";
import { PageFooter, PageHeader } from "./HeaderAndFooter";
import { Homework } from "./homework";
import { LivePart } from "./LivePart";
import { StatusBanner } from "./StatusBanner";

followTheme();
const homework = new Homework(
  JSON.parse(document.getElementById("wu-contents")?.textContent ?? ""),
);
Object.assign(globalThis, { wormupArrived: (file: string) => homework.onArrival(file) });

const one = (selector: string) => document.querySelector(selector) as HTMLElement;

function paint() {
  const { say } = homework;
  showInLanguage(say);
  function show(children: ComponentChildren, element: HTMLElement) {
    // A browser's translation replaces the text's nodes, after which they would never change.
    element.translate = false;
    render(<Words.Provider value={say}>{children}</Words.Provider>, element);
  }
  if (document.body.matches(".wu-app")) {
    show(<StatusBanner homework={homework} />, one("body > header"));
    return show(<GameApp homework={homework} />, one("body > article"));
  }
  show(
    <>
      <PageHeader homework={homework} />
      <StatusBanner homework={homework} />
    </>,
    one("body > header"),
  );
  show(<PageFooter homework={homework} />, one("body > footer"));
  for (const place of document.querySelectorAll<HTMLElement>(".wu-part")) {
    const number = Number(place.dataset.part);
    if (!homework.parts[number]?.transport) continue;
    place.querySelector(":scope > img")?.remove();
    show(<LivePart homework={homework} number={number} />, place);
  }
}

homework.onChange = paint;
// The foot of the page comes after the large files.
addEventListener("DOMContentLoaded", paint);
paint();
