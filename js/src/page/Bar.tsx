// The top and the foot of an exported page: who is working, handing in, and how Python is.
import { useState } from "preact/hooks";
import { button } from "../components/Button";
import { LanguageChooser } from "../components/LanguageChooser";
import { textButton } from "../components/TextButton";
import { Mascot } from "../room/Mascot";
import { useSay } from "../words";
import { HandedIn } from "./HandedIn";
import type { Homework } from "./homework";
import { headings } from "./language";
import { type Purpose, Who } from "./Who";

/** What has just happened for this student: a hand-in was opened, or else one was `made`. */
interface News {
  student: string;
  made?: { file: string; text: string };
}

export function Bar({ homework, foot }: { homework: Homework; foot?: boolean }) {
  const say = useSay();
  const [asking, setAsking] = useState<Purpose | null>(null);
  const [news, setNews] = useState<News | null>(null);
  const { student, parts, progress } = homework;
  const hasLesson = parts.some(({ kind }) => kind === "lesson");
  const hasWork = parts.some(({ kind }) => kind !== "fixed");
  const handIn = async () =>
    setNews({ made: await homework.handIn(), student: homework.student.id });
  if (foot && !hasLesson) return null;
  return (
    <div class="wormup wu-top wu-thumb">
      {foot ? (
        <p>{say("When you have finished, press “Hand in” at the top of the page.")}</p>
      ) : (
        <Mascot />
      )}
      {!foot && headings("h2").length > 2 && (
        <nav>
          {headings("h2").map((each) => textButton(each.textContent, () => each.scrollIntoView()))}
        </nav>
      )}
      <span>
        {!foot && (
          <LanguageChooser
            languages={homework.languages}
            chosen={homework.language}
            choose={(language) => homework.choose(language)}
          />
        )}
        {!foot &&
          hasWork &&
          button(homework.students.label(student) || say("Who are you?"), () => setAsking("name"))}
        {foot && progress === 1 && textButton(say("Open my hand-in"), () => setAsking("open"))}
        {!foot &&
          hasLesson &&
          progress === 1 &&
          button(say("Hand in"), () => (student.name ? handIn() : setAsking("hand-in")), true)}
      </span>
      {news?.student === student.id && <HandedIn homework={homework} made={news.made} />}
      {asking && (
        <Who
          homework={homework}
          purpose={asking}
          close={(arrival) => {
            setAsking(null);
            if (!arrival) return;
            homework.become(arrival);
            if (asking === "hand-in") void handIn();
            else setNews(arrival.handIn ? { student: arrival.student.id } : null);
          }}
        />
      )}
    </div>
  );
}

/** It stays in sight, wherever the page has been scrolled to. */
export function Status({ homework }: { homework: Homework }) {
  const [say, { progress, restarted, failure, shelf }] = [useSay(), homework];
  const [dismissed, dismiss] = useState("");
  const news = [
    restarted && say("The game got stuck, so it was started again. Your progress is safe."),
    shelf.refused &&
      say(
        "This browser will not keep your work. Hand in, or save your game, before you close the page.",
      ),
  ].filter(Boolean);
  const told = `${news} ${progress}`;
  return (
    <div class="wu-status">
      {failure ? (
        <p class="wu-banner" role="alert">
          {say("The game could not start. Reload the page, or try a newer browser.")}{" "}
          <small>{say(failure.trim().split("\n").at(-1) ?? "")}</small>
        </p>
      ) : (
        progress < 1 && (
          <label>
            {say("Starting the game…")} <progress value={progress} />
          </label>
        )
      )}
      {news.length > 0 && dismissed !== told && (
        <p class="wu-banner" role="alert">
          {news.join(" ")}
          <button type="button" aria-label={say("Dismiss")} onClick={() => dismiss(told)}>
            ×
          </button>
        </p>
      )}
    </div>
  );
}
