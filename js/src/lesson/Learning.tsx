// A lesson's layout: where you are, the task, and the table that it is played on.
import { useRef } from "preact/hooks";
import { Refusal } from "../board/Notices";
import { Seats } from "../board/Seats";
import { Stage } from "../board/Stage";
import type { Live } from "../board/useBoard";
import { useInView } from "../browser/useInView";
import { earlierDays } from "../browser/when";
import { Icon } from "../components/Icon";
import { Prose } from "../components/Prose";
import { Scrolls } from "../components/Scrolls";
import { EarlierLink } from "../earlier/Offer";
import { keyTip } from "../input/keyTips";
import type { FullScreen } from "../present/useFullScreen";
import type { LessonView } from "../protocol";
import { useSay } from "../words";
import { Chapters, Dots } from "./Chapters";

interface Props {
  live: Live;
  lesson: LessonView;
  screen: FullScreen;
}

export function Learning({ live, lesson, screen }: Props) {
  const say = useSay();
  const { connection, state, act, fit } = live;
  const { number, listing } = lesson;
  const [chapters, title] = [connection.view.chapters, connection.view.settings.title];
  const tasks = chapters.flatMap((each) => each.tasks);
  const solved = tasks.filter((task) => task.solved).length;
  const chapter = chapters.find((each) => each.tasks.some((task) => task.number === number));
  const tone = state.prompt.kind === "verdict" && state.prompt.tone;
  const done = tone === "right";
  const hint = !done && tone !== "shown" && lesson.hint;
  const solvedOn = earlierDays([tasks[number]?.when ?? ""], say.language);
  const task = useRef<HTMLDivElement>(null);
  useInView(task, `task ${number}`);
  useInView(task, hint);
  // The layout as it is in a cell, enlarged to fill a screen.
  const enlarged = { flex: "none", width: `${100 / fit.zoom}%`, scale: `${fit.zoom}` };
  const step = (name: string, to: number, d: string) => (
    <button
      type="button"
      aria-label={name}
      title={name}
      aria-disabled={!tasks[to]}
      onClick={() => tasks[to] && act({ type: "task", number: to })}
    >
      <Icon d={d} />
    </button>
  );
  return (
    <div class="wu-layout wu-lesson" style={fit.zoom > 1 ? enlarged : undefined}>
      <header class="wu-where" hidden={!chapters.length}>
        {connection.view.settings.canLeave && (
          <button
            type="button"
            class="wu-contents"
            aria-label={say("Back to the review")}
            onClick={() => act({ type: "practise", player: null })}
          >
            <Icon d="M7 4L3 8l4 4M3 8h10" />
            <span>{say("Review")}</span>
          </button>
        )}
        <button
          type="button"
          class="wu-contents"
          aria-label={say("Chapters")}
          aria-expanded={listing}
          onClick={() => act({ type: "chapters", open: !listing })}
        >
          <Icon d="M3 4h10M3 8h10M3 12h10" />
          <span>{say("Chapters")}</span>
        </button>
        <strong>{listing ? title : chapter?.title || title}</strong>
        {chapter && !listing && chapter.tasks.length > 1 && (
          <Dots tasks={chapter.tasks} now={number} act={act} />
        )}
        <span class="wu-done" hidden={!solved && !listing}>
          <progress max={tasks.length} value={solved} aria-label={say("Tasks done")} />
          {say("{done} of {total} done", { done: solved, total: tasks.length })}
        </span>
        <span class="wu-steps">
          {step(say("Previous task"), number - 1, "M10 4L6 8l4 4")}
          {step(say("Skip to the next task"), number + 1, "M6 4l4 4-4 4")}
          {(screen.on || screen.offered) && (
            <button
              type="button"
              aria-label={say("Full screen")}
              title={say("Full screen")}
              aria-pressed={screen.on}
              onClick={screen.on ? screen.leave : screen.enter}
            >
              <Icon d="M3 6V3h3M10 3h3v3M13 10v3h-3M6 13H3v-3" />
            </button>
          )}
        </span>
      </header>
      {listing ? (
        <Chapters chapters={chapters} now={number} act={act}>
          {connection.view.earlier && <EarlierLink act={act} />}
        </Chapters>
      ) : (
        <>
          <div ref={task} class="wu-task">
            <Scrolls kind="wu-asked">
              <Prose html={lesson.html} live />
            </Scrolls>
            {lesson.help && !done && (
              <button
                key={lesson.help}
                type="button"
                class="wu-button"
                title={keyTip(say, "H")}
                onClick={(event) => event.detail > 1 || act({ type: "hint" })}
              >
                {lesson.help}
              </button>
            )}
            {hint && (
              <div class="wu-nudge" role="status">
                <Prose html={hint} />
              </div>
            )}
          </div>
          {!lesson.hidden.includes("seats") && (
            <Seats
              seats={live.seats}
              bots={[]}
              ifDropped={live.ifDropped}
              hidden={lesson.hidden}
              act={act}
            />
          )}
          <Stage live={live}>
            {solvedOn && !tone && (
              <p class="wu-notice">{say("You solved this task on {day}.", { day: solvedOn })}</p>
            )}
            {lesson.fault && <Refusal text={lesson.fault} chip={null} />}
          </Stage>
        </>
      )}
    </div>
  );
}
