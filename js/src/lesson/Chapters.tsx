// A lesson's chapters, with what has been done. Any task can be jumped to.
import type { ComponentChildren } from "preact";
import type { Chapter } from "../protocol";
import type { Act } from "../transport/connection";
import { useSay } from "../words";

interface Props {
  now: number;
  act: Act;
}

type DotsProps = Props & Pick<Chapter, "tasks"> & { most?: number };

export const Dots = ({ tasks, now, act, most = tasks.length }: DotsProps) => {
  const say = useSay();
  const here = now - (tasks[0]?.number ?? 0);
  const first = Math.max(0, Math.min(here - (most >> 1), tasks.length - most));
  return (
    <span class="wu-dots-row">
      {tasks.slice(first, first + most).map(({ number, name, solved }, k) => {
        const called = name || say("Task {number}", { number: number + 1 });
        return (
          <button
            type="button"
            aria-label={solved ? say("{task}, done", { task: called }) : called}
            title={called}
            aria-current={number === now}
            data-solved={solved}
            onClick={() => act({ type: "task", number })}
          >
            <span data-mark={solved ? "✓" : first + k + 1} />
          </button>
        );
      })}
    </span>
  );
};

export function Chapters(props: Props & { chapters: Chapter[]; children: ComponentChildren }) {
  const [say, { chapters, now, act, children }] = [useSay(), props];
  const all = chapters.every(({ tasks }) => tasks.every((task) => task.solved));
  return (
    <nav class="wu-chapters" aria-label={say("Chapters")}>
      {all && (
        <p class="wu-all-done" role="status">
          ★ {say("You have done every task. Well crawled!")}
        </p>
      )}
      <ol>
        {chapters.map(({ title, tasks }, k) => {
          const first = tasks.find((task) => !task.solved) ?? tasks[0];
          return (
            <li
              class={tasks.length > 3 ? "wu-long" : ""}
              aria-current={tasks.some((task) => task.number === now)}
            >
              <button
                type="button"
                onClick={() => act({ type: "task", number: first?.number ?? 0 })}
              >
                {chapters.length > 1 && <small>{k + 1}</small>} {title || say("The tasks")}
              </button>
              <Dots tasks={tasks} now={now} act={act} />
            </li>
          );
        })}
      </ol>
      {children && <p class="wu-after-chapters">{children}</p>}
    </nav>
  );
}
