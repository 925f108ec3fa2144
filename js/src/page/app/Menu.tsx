// The app's first screen. Names, handing in and files wait behind More.

import { button, textButton } from "../../components/buttons";
import { Icon, type IconName } from "../../components/Icon";
import { LanguageChooser } from "../../components/LanguageChooser";
import { Mascot } from "../../components/Mascot";
import { phrase, useSay } from "../../words";
import { Dialog } from "../Dialog";
import { useWhoDialog } from "../HeaderAndFooter";
import type { Homework } from "../homework";
import { useFileChooser } from "../useFileChooser";
import type { Router } from "./route";

const SCREENS: [string, IconName, string, string][] = [
  ["learn", "learn", phrase("Learn"), phrase("New to the game? Start here.")],
  ["play", "die", phrase("Play"), phrase("Five rivals to beat")],
  ["puzzles", "puzzle", phrase("Puzzles"), phrase("They never run out")],
  ["arcade", "flag", phrase("Arcade"), phrase("Steer past the rocks")],
  ["rules", "list", phrase("Rules"), phrase("Each with an example")],
];

export function Menu({ homework, router }: { homework: Homework; router: Router }) {
  const { route, enter, turnTo, leave } = router;
  const say = useSay();
  const { ask, handIn, news, dialog } = useWhoDialog(homework);
  const [open] = route;
  const [game = 0] = homework.partsOn("play");
  const chooser = useFileChooser(async (file) => {
    await homework.openGame(game, file);
    enter("play");
  });
  const name = homework.students.label(homework.student);
  const item = (text: string, act: () => unknown) =>
    button(text, () => {
      leave();
      act();
    });
  return (
    <main class="wormup wu-thumb wu-menu">
      <header>
        <Mascot />
        <h1>Worm Up!</h1>
      </header>
      <nav>
        {SCREENS.map(([screen, icon, title, about]) => (
          <button
            type="button"
            data-screen={screen}
            aria-label={say(title)}
            onClick={() => enter(screen)}
          >
            <Icon name={icon} />
            <strong>{say(title)}</strong>
            <small>{say(about)}</small>
          </button>
        ))}
      </nav>
      {news}
      <footer>
        <LanguageChooser
          languages={homework.languages}
          chosen={homework.language}
          choose={(language) => homework.choose(language)}
        />
        {name && textButton(name, () => ask("name"))}
        {textButton(say("More"), () => enter("more"))}
      </footer>
      {open === "more" && (
        <Dialog leave={say("Close")} close={leave}>
          <div class="wu-more" inert={homework.progress < 1}>
            {button(say("Nine classic puzzles"), () => turnTo("classics"))}
            {item(say("Who are you?"), () => ask("name"))}
            {item(say("Hand in"), handIn)}
            {item(say("Open my hand-in"), () => ask("open"))}
            {item(say("Save my game"), () => homework.saveGame(game))}
            {item(say("Open a saved game"), chooser.open)}
            {homework.parts[game]?.earlier !== undefined &&
              item(say("Go back to the game before"), () => homework.goBack(game))}
            {button(say("Licences"), () => turnTo("licences"))}
          </div>
        </Dialog>
      )}
      {open === "licences" && (
        <Dialog leave={say("Close")} close={leave}>
          {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls */}
          <pre tabIndex={0}>{document.querySelector("body > details > pre")?.textContent}</pre>
        </Dialog>
      )}
      {dialog}
      {chooser.input}
    </main>
  );
}
