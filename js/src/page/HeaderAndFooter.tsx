// The top and the foot of an exported page: who is working, and handing in or opening a hand-in.

import { useState } from "preact/hooks";
import { button, mainButton, textButton } from "../components/buttons";
import { LanguageChooser } from "../components/LanguageChooser";
import { Mascot } from "../components/Mascot";
import { useSay } from "../words";
import { headings } from "./exportedHtml";
import { HandedIn } from "./HandedIn";
import type { Arrival, Homework } from "./homework";
import { type Purpose, WhoDialog } from "./WhoDialog";

/** What has just happened for this student: a hand-in was opened, or else one was `made`. */
interface News {
  student: string;
  made?: { file: string; text: string };
}

/** The dialog that asks who is here, and the `news` of what came of it. */
export function useWhoDialog(homework: Homework) {
  const [asking, ask] = useState<Purpose | null>(null);
  const [news, setNews] = useState<News | null>(null);
  const handIn = async () =>
    setNews({ made: await homework.handIn(), student: homework.student.id });
  function close(arrival?: Arrival) {
    ask(null);
    if (!arrival) return;
    homework.become(arrival);
    if (asking === "hand-in") void handIn();
    else setNews(arrival.handIn ? { student: arrival.student.id } : null);
  }
  return {
    ask,
    handIn: () => (homework.student.name ? handIn() : ask("hand-in")),
    news: news?.student === homework.student.id && (
      <HandedIn homework={homework} made={news.made} />
    ),
    dialog: asking && <WhoDialog homework={homework} purpose={asking} close={close} />,
  };
}

export function PageHeader({ homework }: { homework: Homework }) {
  const say = useSay();
  const { ask, handIn, news, dialog } = useWhoDialog(homework);
  const { student, students, progress, hasLesson } = homework;
  const sections = headings("h2");
  return (
    <div class="wormup wu-page-bar wu-thumb">
      <Mascot />
      {sections.length > 2 && (
        <nav>
          {sections.map((each) => textButton(each.textContent, () => each.scrollIntoView()))}
        </nav>
      )}
      <span>
        <LanguageChooser
          languages={homework.languages}
          chosen={homework.language}
          choose={(language) => homework.choose(language)}
        />
        {hasLesson && button(students.label(student) || say("Who are you?"), () => ask("name"))}
        {hasLesson && progress === 1 && mainButton(say("Hand in"), handIn)}
      </span>
      {news}
      {dialog}
    </div>
  );
}

export function PageFooter({ homework }: { homework: Homework }) {
  const say = useSay();
  const { ask, news, dialog } = useWhoDialog(homework);
  const { students, student, parts, hasLesson } = homework;
  if (parts.every(({ kind }) => kind === "fixed")) return null;
  if (!hasLesson) {
    return (
      <div class="wormup wu-page-bar wu-thumb">
        {textButton(students.label(student) || say("Who are you?"), () => ask("name"))}
        {dialog}
      </div>
    );
  }
  return (
    <div class="wormup wu-page-bar wu-thumb">
      <p>{say("When you have finished, press “Hand in” at the top of the page.")}</p>
      {homework.progress === 1 && textButton(say("Open my hand-in"), () => ask("open"))}
      {news}
      {dialog}
    </div>
  );
}
