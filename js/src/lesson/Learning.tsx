// A lesson's layout: where you are, the task, and the table that it is played on.
import { Icon } from "../panels/Icon";
import { Refusal } from "../panels/Notices";
import { Prose } from "../panels/Prose";
import { Seats } from "../panels/Seats";
import { Stage } from "../Stage";
import type { Lesson } from "../state";
import type { Live } from "../useBoard";
import { Chapters, Dots } from "./Chapters";

export function Learning({ live, lesson }: { live: Live; lesson: Lesson }) {
  const { model, state, act } = live;
  const { number, listing } = lesson;
  const [chapters, title] = [model.get("_chapters"), model.get("_fixed").title ?? ""];
  const tasks = chapters.flatMap((each) => each.tasks);
  const solved = tasks.filter((task) => task.solved).length;
  const chapter = chapters.find((each) => each.tasks.some((task) => task.number === number));
  const tone = state.offer.kind === "verdict" && state.offer.tone;
  const done = tone === "right";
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
    <div class="wu-layout wu-lesson">
      <header class="wu-where">
        <button
          type="button"
          class="wu-contents"
          aria-expanded={listing}
          onClick={() => act({ type: "chapters", open: !listing })}
        >
          <Icon d="M3 4h10M3 8h10M3 12h10" />
          Chapters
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
        </span>
      </header>
      {listing ? (
        <Chapters chapters={chapters} now={number} act={act} />
      ) : (
        <>
          <div class="wu-task">
            <Prose html={lesson.html} live />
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
          <Seats seats={state.seats} bots={[]} ifDropped={live.ifDropped} act={act} />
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
