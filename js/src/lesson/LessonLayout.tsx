// A lesson's layout: where you are, the task, and the table that it is played on.

import { useRef } from "preact/hooks";
import { FullScreenButton } from "../board/FullScreenButton";
import { Seats } from "../board/Seats";
import { Stage } from "../board/Stage";
import type { LiveBoard } from "../board/useBoard";
import type { FullScreen } from "../board/useFullScreen";
import { earlierDays } from "../browser/dates";
import { useInView } from "../browser/useInView";
import { button, iconButton, mainButton } from "../components/buttons";
import { HomeButton } from "../components/home";
import { Icon, type IconName } from "../components/Icon";
import { Refusal } from "../components/Notice";
import { Prose } from "../components/Prose";
import { ScrollBox } from "../components/ScrollBox";
import { EarlierLink } from "../earlier/Offer";
import { keyTip } from "../input/keyTips";
import { Plot, plotKey } from "../plots/Plot";
import type { LessonView } from "../protocol";
import { useSay } from "../words";
import { Chapters, Dots } from "./Chapters";

/** In the heading. The list of chapters has every task's. */
const MOST_DOTS = 9;

interface Props {
  live: LiveBoard;
  lesson: LessonView;
  screen: FullScreen;
}

export function LessonLayout({ live, lesson, screen }: Props) {
  const say = useSay();
  const { connection, state, act, layout } = live;
  const { number, listing, tally } = lesson;
  const { chapters, settings, plots, sources } = connection.view;
  const [{ title, leave }, [plot]] = [settings, plots];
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
  function showing() {
    if (listing) return solved === tasks.length && layout.inDocument ? "the end" : undefined;
    return tone && !live.motion.moving ? tone : hint ? "hint" : undefined;
  }
  const step = (name: string, icon: IconName, to: number) =>
    iconButton(name, icon, () => tasks[to] && act({ type: "task", number: to }), {
      "aria-disabled": !tasks[to],
    });
  return (
    <div class="wu-layout wu-lesson" data-showing={showing()} style={layout.enlarged}>
      <header class="wu-where" hidden={!chapters.length && !tally}>
        <HomeButton kind="wu-contents" />
        {leave && (
          <button
            type="button"
            class="wu-contents"
            aria-label={leave}
            onClick={() => act({ type: "back" })}
          >
            <Icon name="leave" />
            <span>{leave}</span>
          </button>
        )}
        <button
          type="button"
          class="wu-contents"
          aria-label={say("Chapters")}
          aria-expanded={listing}
          hidden={!!tally}
          onClick={() => act({ type: "chapters", open: !listing })}
        >
          <Icon name="list" />
          <span>{say("Chapters")}</span>
        </button>
        <strong>{listing ? title : chapter?.title || title}</strong>
        {chapter && !listing && chapter.tasks.length > 1 && (
          <Dots tasks={chapter.tasks} now={number} act={act} most={MOST_DOTS} />
        )}
        <span class="wu-done" hidden={!solved && !listing}>
          <progress max={tasks.length} value={solved} aria-label={say("Tasks done")} />
          {say("{done} of {total} done", { done: solved, total: tasks.length })}
        </span>
        {tally && <span class="wu-solved">{tally}</span>}
        <span class="wu-steps">
          {tally ? (
            iconButton(say("Skip this puzzle"), "right", () => act({ type: "next" }))
          ) : (
            <>
              {step(say("Previous task"), "left", number - 1)}
              {step(say("Skip to the next task"), "right", number + 1)}
            </>
          )}
          <FullScreenButton screen={screen} />
        </span>
      </header>
      {listing ? (
        <Chapters chapters={chapters} now={number} act={act}>
          {connection.view.earlier && <EarlierLink act={act} />}
          {lesson.hasMore &&
            mainButton(say("Go on to the full tutorial"), () =>
              act({ type: "task", number: tasks.length }),
            )}
        </Chapters>
      ) : (
        <>
          <div ref={task} class="wu-task">
            <ScrollBox kind="wu-asked">
              <Prose html={lesson.html} live />
            </ScrollBox>
            {lesson.help &&
              !done &&
              button(lesson.help, () => act({ type: "hint" }), { title: keyTip(say, "H") })}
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
            {solvedOn && !tone && <p>{say("You solved this task on {day}.", { day: solvedOn })}</p>}
            {lesson.fault && <Refusal>{lesson.fault}</Refusal>}
          </Stage>
          {plot && <Plot key={plotKey(plot)} {...{ connection, plot }} feed={{ data: sources }} />}
        </>
      )}
    </div>
  );
}
