// The Lesson tab: the study's tasks in order, or the form for one of them.
import type { LiveBoard } from "../board/useBoard";
import { bareButton, button, mainButton, textButton } from "../components/buttons";
import type { LessonTab as Tab } from "../protocol";
import { useSay } from "../words";
import { Row, TextBox } from "./fields";
import { KINDS, TaskEditor } from "./TaskEditor";

export function LessonTab({ live, tab }: { live: LiveBoard; tab: Tab }) {
  const [say, { act, send }] = [useSay(), live];
  const { title, count, pages, tasks, form, canUndelete } = tab;
  if (form) return <TaskEditor key={form.id} {...{ live, form, count }} />;
  return (
    <div class="wu-authoring">
      <TextBox
        label={say("The lesson's title")}
        value={title}
        save={(text) => send({ type: "name-lesson", text })}
      />
      {pages > 0 && <p class="wu-tip">{say("With no tasks, each note is a page to read.")}</p>}
      <ol>
        {tasks.map(({ id, kind, title, fault }, k) => (
          <li key={id}>
            {bareButton(
              <>
                <small>
                  {k + 1} · {say(KINDS[kind])}
                </small>{" "}
                {title} {fault && <small class="wu-fault">{fault}</small>}
              </>,
              () => act({ type: "edit-task", id }),
            )}
          </li>
        ))}
      </ol>
      <Row>
        {mainButton(say("Make a task"), () => act({ type: "make-task" }))}
        {count + pages > 0 && button(say("Try it"), () => act({ type: "try-lesson" }))}
        {count + pages > 0 && button(say("Results"), () => act({ type: "results" }))}
      </Row>
      <p class="wu-tip">
        {say("A task starts at the moment on show. Hand the lesson out under Share.")}
      </p>
      {canUndelete &&
        textButton(say("Bring back the deleted task"), () => act({ type: "undelete-task" }))}
    </div>
  );
}
