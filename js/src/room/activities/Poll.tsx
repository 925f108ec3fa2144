// A question to everyone, and then their answers.

import { ConfirmButton, mainButton } from "../../components/buttons";
import type { PollOverview } from "../../protocol";
import { useSay } from "../../words";
import { FramedBoard, FramedPlot } from "../Framed";
import { Heading } from "../Heading";
import type { ActivityProps } from "./Activity";

/** With more than this many, nobody reads the names. */
const FEW = 6;

export function Poll({ overview, room, ask, leave, type }: ActivityProps<PollOverview>) {
  const say = useSay();
  const { number, title, shown, plot, yetToAnswer: slow } = overview;
  const few = !shown && slow.length > 0 && slow.length <= FEW;
  const waiting = few && say("Waiting for {students}.", { students: slow.join(", ") });
  const status = waiting ? `${overview.status} ${waiting}` : overview.status;
  return (
    <>
      <Heading title={shown ? title : say("Ask everyone")} status={status}>
        {shown ? (
          <ConfirmButton
            text={say("Ask again")}
            sure={say("Put these answers away?")}
            onClick={() => ask({ type: "start-afresh", activity: number })}
          />
        ) : (
          mainButton(say("Show the answers"), () => ask({ type: "show-answers" }))
        )}
        {leave}
      </Heading>
      {plot ? <FramedPlot {...{ room, plot, type }} /> : <FramedBoard room={room} />}
    </>
  );
}
