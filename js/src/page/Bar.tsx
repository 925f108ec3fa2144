// The top and the foot of an exported page: who is working, handing in, and how Python is.
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { button } from "../components/Button";
import { LanguageChooser } from "../components/LanguageChooser";
import { textButton } from "../components/TextButton";
import { Mascot } from "../room/Mascot";
import { useSay } from "../words";
import type { Homework } from "./homework";
import { headings } from "./language";

export function Bar({ homework, foot }: { homework: Homework; foot?: boolean }) {
  const say = useSay();
  const [asking, setAsking] = useState<"who" | "hand-in" | null>(null);
  const [saved, setSaved] = useState("");
  const { student, parts, progress } = homework;
  const hasLesson = parts.some(({ kind }) => kind === "lesson");
  const hasWork = parts.some(({ kind }) => kind !== "fixed");
  const tasks = parts
    .flatMap(({ transport }) => transport?.view.chapters ?? [])
    .flatMap(({ tasks }) => tasks);
  const handIn = async () => setSaved(await homework.handIn());
  useLayoutEffect(() => setSaved(""), [student.id]);
  if (foot && !hasLesson) return null;
  return (
    <div class="wormup wu-top wu-thumb">
      {foot ? <p>{say("When you have finished, hand in your results.")}</p> : <Mascot />}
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
        {!foot && hasWork && button(student.name || say("Who are you?"), () => setAsking("who"))}
        {hasLesson &&
          progress === 1 &&
          button(say("Hand in"), () => (student.name ? handIn() : setAsking("hand-in")), true)}
      </span>
      {saved && (
        <p class="wu-handed" role="status">
          {say("{done} of {total} done", {
            done: tasks.filter((each) => each.solved).length,
            total: tasks.length,
          })}
          . {say("Saved “{file}”. Give that file to your teacher.", { file: saved })}
        </p>
      )}
      {asking && (
        <Who
          homework={homework}
          handingIn={asking === "hand-in"}
          close={(named) => {
            setAsking(null);
            if (named && asking === "hand-in") void handIn();
          }}
        />
      )}
    </div>
  );
}

function Who(props: { homework: Homework; handingIn: boolean; close(named: boolean): void }) {
  const [say, { homework, handingIn, close }] = [useSay(), props];
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  const me = homework.student;
  const others = homework.shelf.students.filter(({ id, name }) => name && id !== me.id);
  function become(name: string, correcting = false) {
    homework.become(name, { correcting });
    close(true);
  }
  function submit(event: SubmitEvent) {
    event.preventDefault();
    const typed = new FormData(event.currentTarget as HTMLFormElement).get("name");
    const correcting = handingIn || !!event.submitter?.dataset.correcting;
    become(String(typed).trim().replace(/\s+/g, " "), correcting);
  }
  return (
    <dialog ref={dialog} class="wu-who-are-you" onClose={() => close(false)}>
      <form onSubmit={submit}>
        <label>
          {me.name ? say("Not {name}? Type your name.", { name: me.name }) : say("Your name")}
          <input class="wu-field" name="name" required pattern=".*\S.*" maxLength={60} />
        </label>
        <button type="submit" class="wu-button wu-main">
          {handingIn ? say("Hand in") : say("Start")}
        </button>
        {me.name && (
          <button type="submit" class="wu-link" data-correcting>
            {say("It is still me: only correct my name")}
          </button>
        )}
      </form>
      {!handingIn && others.length > 0 && (
        <div>
          <p>{say("Or carry on as:")}</p>
          {others.map(({ name }) => button(name, () => become(name)))}
        </div>
      )}
      {textButton(say("Cancel"), () => close(false))}
    </dialog>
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
