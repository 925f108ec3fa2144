// The teacher's list of students, and her controls over who is in the room.

import { useState } from "preact/hooks";
import { button, ConfirmButton } from "../../components/buttons";
import type { DoorView, StudentRow } from "../../protocol";
import { useSay } from "../../words";
import { Heading } from "../Heading";
import type { Ask } from "../useRoom";
import { NameField } from "./NameField";
import { keepLink } from "./teachersLink";

/** Fewer students than this are as quick to remove one at a time. */
const FLOOD = 3;

interface Props {
  door: DoorView;
  students: StudentRow[];
  hidesNames: boolean;
  ask: Ask;
}

export function StudentList({ door, students, hidesNames, ask }: Props) {
  const say = useSay();
  const here = students.filter((each) => each.here).length;
  const { locked } = door;
  return (
    <>
      <Heading
        title={say("Students")}
        status={say("Here: {here} of {total}.", { here, total: students.length })}
      >
        {button(locked ? say("Unlock the room") : say("Lock the room"), () =>
          ask({ type: "lock", locked: !locked }),
        )}
        {button(say("Change the code"), () => ask({ type: "new-code" }))}
        <ConfirmButton
          text={say("Change my link")}
          sure={say("Shut out every other tab?")}
          onClick={async () => keepLink((await ask({ type: "new-link" })).link)}
        />
      </Heading>
      <ul class="wu-register wu-scroller">
        {students.map((student) => (
          <Row key={student.number} {...{ student, students, hidesNames, ask }} />
        ))}
      </ul>
    </>
  );
}

function Row(props: Omit<Props, "door"> & { student: StudentRow }) {
  const [say, { students, hidesNames, ask }] = [useSay(), props];
  const { number: student, name, here } = props.student;
  const [removing, setRemoving] = useState(false);
  const later = removing && students.filter((s) => s.number > student && !s.hasPlayed).length;
  return (
    <li data-here={here}>
      {hidesNames ? (
        <span>{name}</span>
      ) : (
        <NameField name={name} rename={(name) => ask({ type: "rename-student", student, name })} />
      )}
      {!here && <small>{say("away")}</small>}
      {removing
        ? button(say("Cancel"), () => setRemoving(false), { key: "remove" })
        : button(say("Remove"), () => setRemoving(true), {
            key: "remove",
            "aria-label": say("Remove {name}", { name }),
          })}
      {removing && (
        <p>
          {button(say("Remove {name}", { name }), () => ask({ type: "remove-student", student }), {
            class: "wu-button wu-sure",
          })}
          {+later >= FLOOD &&
            button(
              say("And the {count} who joined later and have not played", { count: +later }),
              () => ask({ type: "clear-flood", student }),
              { class: "wu-button wu-sure" },
            )}
        </p>
      )}
    </li>
  );
}
