// The teacher's screen for whatever the class is doing.
import type { ComponentChildren } from "preact";
import { button } from "../components/Button";
import { Emblem, usePaint } from "../components/looks";
import type { Overview, PollOverview, Team, TogetherOverview } from "../protocol";
import type { RoomLink } from "../transport/roomLink";
import { useSay } from "../words";
import { Careful, Heading } from "./controls";
import { FramedBoard, FramedPlot } from "./Framed";
import { Grid } from "./Grid";
import { Tables } from "./Tables";
import type { Ask } from "./useLink";

export interface Running<Kind> {
  overview: Kind;
  link: RoomLink;
  ask: Ask;
  /** The button that leads to the other things to do. */
  leave: ComponentChildren;
  /** The size of a plot's type, in pixels. */
  type: number;
}

export function Activity({ overview, ...rest }: Running<Overview>) {
  switch (overview.kind) {
    case "tables":
      return <Tables overview={overview} {...rest} />;
    case "together":
      return <Together overview={overview} {...rest} />;
    case "poll":
      return <Poll overview={overview} {...rest} />;
    case "lesson":
      return <Grid grid={overview} ask={rest.ask} leave={rest.leave} />;
  }
}

const Together = ({ overview, link, ask, leave }: Running<TogetherOverview>) => {
  const say = useSay();
  return (
    <>
      <div class="wu-heading">
        <ul class="wu-teams" aria-label={say("Teams")}>
          {overview.teams.map((team) => (
            <TeamCount {...team} />
          ))}
        </ul>
        {overview.canClose &&
          button(say("Close the vote"), () => ask({ type: "close-vote" }), true)}
        {leave}
      </div>
      <FramedBoard link={link} />
    </>
  );
};

const TeamCount = ({ colour, name, members, votes }: Team) => (
  <li style={usePaint(colour)} title={members.join(", ")}>
    <Emblem colour={colour} /> <strong>{name}</strong> {votes}
  </li>
);

/** With more than this many, nobody reads the names. */
const FEW = 6;

function Poll({ overview, link, ask, leave, type }: Running<PollOverview>) {
  const say = useSay();
  const { number, title, shown, plot, yetToAnswer: slow } = overview;
  const few = !shown && slow.length > 0 && slow.length <= FEW;
  const waiting = few && say("Waiting for {students}.", { students: slow.join(", ") });
  const status = waiting ? `${overview.status} ${waiting}` : overview.status;
  return (
    <>
      <Heading title={shown ? title : say("Ask everyone")} status={status}>
        {shown ? (
          <Careful
            text={say("Ask again")}
            sure={say("Put these answers away?")}
            onClick={() => ask({ type: "start-afresh", activity: number })}
          />
        ) : (
          button(say("Show the answers"), () => ask({ type: "show-answers" }), true)
        )}
        {leave}
      </Heading>
      {plot ? <FramedPlot {...{ link, plot, type }} /> : <FramedBoard link={link} />}
    </>
  );
}
