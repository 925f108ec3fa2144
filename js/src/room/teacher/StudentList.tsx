// The teacher's list of students, and her controls over who is in the room.

import { button, ConfirmButton } from "../../components/buttons";
import { leavesOnEnter } from "../../input/focus";
import type { DoorView, StudentRow } from "../../protocol";
import { useSay } from "../../words";
import { Heading } from "../Heading";
import type { Ask } from "../useRoom";

export function StudentList({
  door,
  students,
  ask,
}: {
  door: DoorView;
  students: StudentRow[];
  ask: Ask;
}) {
  const say = useSay();
  const here = students.filter((each) => each.here).length;
  const { locked } = door;
  return (
    <>
      <Heading
        title={say("Students")}
        status={say("Here: {here} of {total}.", { here, total: students.length })}
      >
        {students.some((each) => each.pretend) &&
          button(say("Remove the pretend students"), () => ask({ type: "pretend", count: 0 }))}
        {button(locked ? say("Unlock the room") : say("Lock the room"), () =>
          ask({ type: "lock", locked: !locked }),
        )}
        {button(say("Change the code"), () => ask({ type: "new-code" }))}
      </Heading>
      <ul class="wu-register wu-scroller">
        {students.map(({ number: student, name, here }) => (
          <li key={`${student} ${name}`} data-here={here}>
            <input
              class="wu-field"
              aria-label={say("Rename {name}", { name })}
              title={say("Rename")}
              defaultValue={name}
              onKeyDown={leavesOnEnter(name)}
              onBlur={async ({ currentTarget: box }) => {
                if (box.value === name) return;
                await ask({ type: "rename-student", student, name: box.value });
                box.value = name;
              }}
            />
            {!here && <small>{say("away")}</small>}
            <ConfirmButton
              text={say("Remove")}
              sure={say("Sure?")}
              name={say("Remove {name}", { name })}
              onClick={() => ask({ type: "remove-student", student })}
            />
          </li>
        ))}
      </ul>
    </>
  );
}
