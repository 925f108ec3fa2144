// Asks who is at the page. Where work could be theirs or another's, it asks that too.

import { useRef, useState } from "preact/hooks";
import { button, mainButton, textButton } from "../components/buttons";
import type { HandInText } from "../protocol";
import { useSay } from "../words";
import { Dialog } from "./Dialog";
import type { Arrival, Homework } from "./homework";
import { OpenHandIn } from "./OpenHandIn";
import { newStudent, type Student, withName } from "./students";

/** To give a name, to give one and then hand in, or to open a hand-in. */
export type Purpose = "name" | "hand-in" | "open";

type Step = { ask: "name" | "open" } | { ask: "namesake" | "whose"; arrival: Arrival };

export function WhoDialog(props: {
  homework: Homework;
  purpose: Purpose;
  close(who?: Arrival): void;
}) {
  const [say, { homework, purpose, close }] = [useSay(), props];
  const { students, student: me } = homework;
  const [step, setStep] = useState<Step>({ ask: purpose === "open" ? "open" : "name" });

  /** Somebody whose id is new here may be a student whom this device has already. */
  function arriveAsNew(student: Student, handIn?: HandInText) {
    const arrival = { student, former: [], handIn };
    if (students.called(student.name).length > 0) setStep({ ask: "namesake", arrival });
    else arrive(arrival);
  }
  function arrive(arrival: Arrival) {
    const mayBeTheirs = arrival.student.name && !me.name && students.hasWork(me);
    if (mayBeTheirs) setStep({ ask: "whose", arrival });
    else close(arrival);
  }
  function opened(handIn: HandInText) {
    const known = students.all.find(({ id }) => id === handIn.learnerId);
    const student = newStudent(handIn.learner);
    if (known) arrive({ student: known, former: [], handIn });
    else arriveAsNew({ ...student, id: handIn.learnerId ?? student.id }, handIn);
  }
  /** The teacher knows a student by their hand-in's id, so that is the one to keep. */
  const asOne = (arrival: Arrival, namesake: Student): Arrival =>
    arrival.handIn?.learnerId
      ? { ...arrival, former: [namesake] }
      : { ...arrival, student: namesake };

  // Each step is a dialog of its own, so that the focus goes to its first control.
  return (
    <Dialog key={step.ask} leave={say("Cancel")} close={close}>
      {step.ask === "name" && (
        <Name
          homework={homework}
          handingIn={purpose === "hand-in"}
          typed={(name) =>
            arriveAsNew({ ...newStudent(name), language: me.name ? undefined : me.language })
          }
          corrected={(name) => close({ student: withName(me, name), former: [] })}
          picked={(student) => arrive({ student, former: [] })}
          openHandIn={() => setStep({ ask: "open" })}
        />
      )}
      {step.ask === "open" && <OpenHandIn homework={homework} opened={opened} />}
      {step.ask === "namesake" && (
        <div>
          <p>
            {step.arrival.handIn
              ? say(
                  "This hand-in is by somebody called {name} on another device, and somebody called {name} has worked here too. Are they both you? Their work is then joined for good.",
                  { name: step.arrival.student.name },
                )
              : say("Somebody called {name} has used this device. Was that you?", {
                  name: step.arrival.student.name,
                })}
          </p>
          {students
            .called(step.arrival.student.name)
            .map((each) =>
              button(say("Yes, I am {name}", { name: students.label(each) }), () =>
                arrive(asOne(step.arrival, each)),
              ),
            )}
          {button(say("No, I only have the same name"), () => arrive(step.arrival))}
        </div>
      )}
      {step.ask === "whose" && (
        <div>
          <p>
            {say("Some work was done here with no name. Is it yours, {name}?", {
              name: step.arrival.student.name,
            })}
          </p>
          {button(say("Yes, it is mine"), () =>
            close({ ...step.arrival, former: [...step.arrival.former, me] }),
          )}
          {button(say("No, it is somebody else's"), () => close(step.arrival))}
        </div>
      )}
    </Dialog>
  );
}

interface NameProps {
  homework: Homework;
  handingIn: boolean;
  typed(name: string): void;
  corrected(name: string): void;
  picked(student: Student): void;
  openHandIn(): void;
}

function Name({ homework, handingIn, typed, corrected, picked, openHandIn }: NameProps) {
  const [say, { students, student: me, hasLesson, progress }] = [useSay(), homework];
  const field = useRef<HTMLInputElement>(null);
  const others = students.all.filter(
    (each) => each.id !== me.id && (each.name || (!handingIn && students.hasWork(each))),
  );
  const canOpen = !handingIn && progress === 1 && hasLesson;
  function give(then: (name: string) => void) {
    if (field.current?.reportValidity()) then(field.current.value.trim().replace(/\s+/g, " "));
  }
  function onKeyDown(event: KeyboardEvent) {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault(); // or it would also press the next step's first button
    give(typed);
  }
  return (
    <>
      <div>
        <label>
          {me.name ? say("Not {name}? Type your name.", { name: me.name }) : say("Your name")}
          <input
            ref={field}
            class="wu-field"
            required
            pattern=".*\S.*"
            maxLength={60}
            onKeyDown={onKeyDown}
          />
        </label>
        {mainButton(handingIn ? say("Hand in") : say("Start"), () => give(typed))}
        {me.name && textButton(say("It is still me: only correct my name"), () => give(corrected))}
      </div>
      {others.length > 0 && (
        <div>
          <p>{say("Or carry on as:")}</p>
          {others.map((each) =>
            button(students.label(each) || say("Somebody who gave no name"), () => picked(each), {
              key: each.id,
            }),
          )}
        </div>
      )}
      {canOpen && textButton(say("Open my hand-in"), openHandIn)}
    </>
  );
}
