// The teacher's list of students, and her controls over who is in the room.

import { button } from "../components/Button";
import { leavesOnEnter } from "../input/focus";
import type { Door, StudentRow } from "../protocol";
import { Careful, Heading } from "./controls";
import type { Ask } from "./useLink";

export function Register({
  door,
  students,
  ask,
}: {
  door: Door;
  students: StudentRow[];
  ask: Ask;
}) {
  const here = students.filter((each) => each.here).length;
  const { locked } = door;
  return (
    <>
      <Heading title="Students" status={`${here} of ${students.length} are here.`}>
        {students.some((each) => each.pretend) &&
          button("Remove the pretend students", () => ask({ type: "pretend", count: 0 }))}
        {button(locked ? "Unlock the room" : "Lock the room", () =>
          ask({ type: "lock", locked: !locked }),
        )}
        {button("Change the code", () => ask({ type: "new-code" }))}
      </Heading>
      <ul class="wu-register wu-scroller">
        {students.map(({ number: student, name, here }) => (
          <li key={`${student} ${name}`} data-here={here}>
            <input
              class="wu-field"
              aria-label={`Rename ${name}`}
              title="Rename"
              defaultValue={name}
              onKeyDown={leavesOnEnter(name)}
              onBlur={async ({ currentTarget: box }) => {
                if (box.value === name) return;
                await ask({ type: "rename-student", student, name: box.value });
                box.value = name;
              }}
            />
            {!here && <small>away</small>}
            <Careful
              text="Remove"
              sure="Sure?"
              name={`Remove ${name}`}
              onClick={() => ask({ type: "remove-student", student })}
            />
          </li>
        ))}
      </ul>
    </>
  );
}
