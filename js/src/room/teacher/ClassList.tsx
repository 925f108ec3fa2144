// The room's classes: a new one, and those to go back to, rename or delete.

import { days } from "../../browser/dates";
import { button, ConfirmButton } from "../../components/buttons";
import { EarlierLink } from "../../earlier/Offer";
import type { ClassesView, RoomIntent } from "../../protocol";
import { useSay } from "../../words";
import { Heading } from "../Heading";
import type { Ask } from "../useRoom";
import { NameField } from "./NameField";

interface Props {
  classes: ClassesView;
  ask: Ask;
  /** Asks for something that puts a class on the screens. */
  turn(intent: RoomIntent): unknown;
  hasEarlier: boolean;
}

export function ClassList({ classes, ask, turn, hasEarlier }: Props) {
  const say = useSay();
  function begin(event: SubmitEvent) {
    event.preventDefault();
    const name = String(new FormData(event.currentTarget as HTMLFormElement).get("name")).trim();
    turn({ type: "start-class", name: name || null });
  }
  return (
    <>
      <Heading title={say("Classes")} status={say("Each has its own students, code and results.")}>
        <form class="wu-new-class" onSubmit={begin}>
          <input
            class="wu-field"
            name="name"
            autocomplete="off"
            aria-label={say("The new class's name")}
            placeholder={say("A name, such as 7b")}
          />
          <button type="submit" class="wu-button wu-main">
            {say("New class")}
          </button>
        </form>
      </Heading>
      <ul class="wu-register wu-classes wu-scroller">
        {classes.rows.map(({ number, name, date, lastActive }) => (
          <li key={number}>
            <NameField name={name} rename={(name) => ask({ type: "rename-class", number, name })} />
            <small>{days([`${date}T00:00`, lastActive], say.language)}</small>
            {number === classes.present && !classes.isRehearsal ? (
              <strong>{say("open now")}</strong>
            ) : (
              button(say("Open"), () => turn({ type: "open-class", number }), {
                "aria-label": say("Open {name}", { name }),
              })
            )}
            <ConfirmButton
              text={say("Delete")}
              sure={say("Delete its students and results?")}
              name={say("Delete {name}", { name })}
              onClick={() => ask({ type: "delete-class", number })}
            />
          </li>
        ))}
      </ul>
      {hasEarlier && (
        <p class="wu-small-print">
          <EarlierLink act={ask} />
        </p>
      )}
    </>
  );
}
