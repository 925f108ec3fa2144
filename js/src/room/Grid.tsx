// A lesson, live: a row for each student, a column for each task, and the wrong tries at one.

import type { ComponentChildren } from "preact";
import { dayAndTime, earlierDays } from "../browser/dates";
import { button, textButton } from "../components/buttons";
import { memoByValue } from "../components/memoByValue";
import type { LearnerRow, TaskGrid, WrongTries } from "../protocol";
import { phrase, useSay } from "../words";
import { Heading } from "./Heading";
import { Miniature } from "./Miniature";
import { useBands } from "./useBands";
import type { Ask } from "./useRoom";

const MARKS = {
  solved: { sign: "✓", key: phrase("solved"), name: phrase("{name}, task {task}: Solved") },
  helped: {
    sign: "◐",
    key: phrase("solved after being shown"),
    name: phrase("{name}, task {task}: Solved after being shown"),
  },
  tried: {
    sign: "✕",
    key: phrase("wrong so far"),
    name: phrase("{name}, task {task}: Wrong so far"),
  },
  hinted: {
    sign: "?",
    key: phrase("asked for help, with no try"),
    name: phrase("{name}, task {task}: Asked for help, with no try"),
  },
};

interface Props {
  grid: TaskGrid;
  ask: Ask;
  controls?: ComponentChildren;
  /** How many of the tasks students can open, if not all. */
  openTasks?: number;
  /** Opens one of the wrong tries on a board. */
  open?(number: number): unknown;
  /** Whether it follows a class at work. */
  isLive?: boolean;
}

export function Grid(props: Props) {
  const { grid, ask, controls, openTasks = grid.tasks.length, open, isLive = true } = props;
  const say = useSay();
  const { tasks, learners, inspected } = grid;
  const { scroller, from, to, chooser } = useBands(tasks.length, !inspected);
  if (inspected) return <Tries {...inspected} {...{ ask, open }} />;
  // A handler for each of 20,000 cells would be slow to make.
  function inspect({ target }: Event) {
    const { task, student } = (target as Element).closest("button")?.dataset ?? {};
    if (task) void ask({ type: "inspect", task: +task, student: student ? +student : null });
  }
  return (
    <>
      <Heading title={grid.title} status={grid.status}>
        {controls}
      </Heading>
      {chooser}
      <div ref={scroller} class="wu-scroller">
        {/* biome-ignore lint/a11y/useKeyWithClickEvents: the clicks are its buttons' */}
        <table class="wu-grid" onClick={inspect}>
          <thead>
            <tr>
              <th scope="col">{say("Student")}</th>
              {tasks.slice(from, to).map((title, k) => (
                <th scope="col">
                  <button type="button" title={title} data-task={from + k}>
                    {from + k + 1}
                  </button>
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {learners.map((row) => (
              <Row key={row.student} {...row} {...{ openTasks, from, to }} />
            ))}
          </tbody>
        </table>
      </div>
      <p class="wu-small-print">
        {Object.entries(MARKS).map(([mark, { sign, key }]) => (
          <span class="wu-key">
            <b data-key={mark}>{sign}</b> {say(key)}
          </span>
        ))}
        <br />
        {isLive && say("A box shows where a student is.")}{" "}
        {say("Press a mark or a task's number to see the wrong tries.")}
      </p>
    </>
  );
}

const Row = memoByValue((row: LearnerRow & { openTasks: number; from: number; to: number }) => {
  const [say, { student, name, here, at, marks, times, stuck, summary }] = [useSay(), row];
  const worked = earlierDays(times, say.language);
  return (
    <tr data-here={here} data-stuck={!!stuck}>
      <th scope="row">
        {name} <small>{stuck || (here ? summary : say("away"))}</small>
        {worked && <small class="wu-days"> {worked}</small>}
      </th>
      {[...marks.entries()].slice(row.from, row.to).map(([k, mark]) => (
        <td data-done={mark} data-shut={k >= row.openTasks} aria-current={k === at}>
          {mark !== "new" && (
            <button
              type="button"
              aria-label={say(MARKS[mark].name, { name, task: k + 1 })}
              title={times[k] && dayAndTime(times[k], say.language)}
              data-mark={MARKS[mark].sign}
              data-task={k}
              data-student={student}
            />
          )}
        </td>
      ))}
    </tr>
  );
});

const Tries = ({ heading, status, tries, ask, open }: WrongTries & Pick<Props, "ask" | "open">) => {
  const say = useSay();
  return (
    <>
      <Heading
        title={heading}
        status={status || (tries.length ? "" : say("There is no wrong try to show."))}
      >
        {button(say("Back to the grid"), () => ask({ type: "inspect", task: null }))}
      </Heading>
      <ul class="wu-tiles wu-scroller">
        {tries.map(({ who, text, picture }, k) => (
          <li class="wu-tile">
            <strong>{who}</strong>
            {picture && <Miniature {...picture} />}
            <span>{text}</span>
            {open && picture && textButton(say("Open on a board"), () => open(k))}
          </li>
        ))}
      </ul>
    </>
  );
};
