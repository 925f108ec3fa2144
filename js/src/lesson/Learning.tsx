// A lesson's layout: where you are, the task, and the table that it is played on.
import { useEffect, useRef } from "preact/hooks";
import { Refusal } from "../board/Notices";
import { Seats } from "../board/Seats";
import { Stage } from "../board/Stage";
import type { Size } from "../board/size";
import type { Live } from "../board/useBoard";
import { Icon } from "../components/Icon";
import { Prose } from "../components/Prose";
import { Scrolls } from "../components/Scrolls";
import type { FullScreen } from "../present/useFullScreen";
import type { Lesson } from "../protocol";
import { Chapters, Dots } from "./Chapters";

interface Props {
  live: Live;
  lesson: Lesson;
  screen: FullScreen;
  size: Size;
}

/** The layout as it is in a cell, enlarged to fill a screen. */
function enlarged({ width, height }: Size) {
  const by = Math.max(1, Math.min(width / 850, height / 560));
  return { flex: "none", width: `${width / by}px`, height: `${height / by}px`, scale: `${by}` };
}

export function Learning({ live, lesson, screen, size }: Props) {
  const { connection, state, act } = live;
  const { number, listing } = lesson;
  const [chapters, title] = [connection.view.chapters, connection.view.settings.title];
  const tasks = chapters.flatMap((each) => each.tasks);
  const solved = tasks.filter((task) => task.solved).length;
  const chapter = chapters.find((each) => each.tasks.some((task) => task.number === number));
  const tone = state.prompt.kind === "verdict" && state.prompt.tone;
  const done = tone === "right";
  // In a short window, the verdict would come up below the bottom edge.
  const layout = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const inUse = tone && layout.current?.closest(".wormup:focus-within");
    if (inUse) inUse.querySelector(".wu-bar")?.scrollIntoView({ block: "nearest" });
  }, [tone]);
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
    <div ref={layout} class="wu-layout wu-lesson" style={screen.on ? enlarged(size) : undefined}>
      <header class="wu-where">
        {connection.view.settings.canLeave && (
          <button
            type="button"
            class="wu-contents"
            aria-label="Back to the review"
            onClick={() => act({ type: "practise", player: null })}
          >
            <Icon d="M7 4L3 8l4 4M3 8h10" />
            <span>Review</span>
          </button>
        )}
        <button
          type="button"
          class="wu-contents"
          aria-label="Chapters"
          aria-expanded={listing}
          onClick={() => act({ type: "chapters", open: !listing })}
        >
          <Icon d="M3 4h10M3 8h10M3 12h10" />
          <span>Chapters</span>
        </button>
        <strong>{listing ? title : chapter?.title || title}</strong>
        {chapter && !listing && <Dots tasks={chapter.tasks} now={number} act={act} />}
        <span class="wu-done">
          <progress max={tasks.length} value={solved} aria-label="Tasks done" />
          {solved} of {tasks.length}
        </span>
        <span class="wu-steps">
          {step("Previous task", number - 1, "M10 4L6 8l4 4")}
          {step("Skip to the next task", number + 1, "M6 4l4 4-4 4")}
          {(screen.on || screen.offered) && (
            <button
              type="button"
              aria-label="Full screen"
              title="Full screen"
              aria-pressed={screen.on}
              onClick={screen.on ? screen.leave : screen.enter}
            >
              <Icon d="M3 6V3h3M10 3h3v3M13 10v3h-3M6 13H3v-3" />
            </button>
          )}
        </span>
      </header>
      {listing ? (
        <Chapters chapters={chapters} now={number} act={act} />
      ) : (
        <>
          <div class="wu-task">
            <Scrolls kind="wu-asked">
              <Prose html={lesson.html} live />
            </Scrolls>
            {lesson.help && !done && (
              <button
                type="button"
                class="wu-button"
                title="Key: H"
                onClick={(event) => event.detail > 1 || act({ type: "hint" })}
              >
                {lesson.help}
              </button>
            )}
          </div>
          <Seats seats={live.seats} bots={[]} ifDropped={live.ifDropped} act={act} />
          <Stage live={live}>
            {lesson.hint && !done && tone !== "shown" && (
              <div class="wu-nudge" role="status">
                <Prose html={lesson.hint} />
              </div>
            )}
            {lesson.fault && <Refusal text={lesson.fault} chip={null} />}
          </Stage>
        </>
      )}
    </div>
  );
}
