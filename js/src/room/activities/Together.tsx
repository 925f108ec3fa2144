// One game for the whole class: the teams' votes and the board, or else who is in which team.

import { useState } from "preact/hooks";
import { bareButton, button, mainButton } from "../../components/buttons";
import { Emblem, usePaint } from "../../components/looks";
import type { Team, TeamMember, TogetherOverview } from "../../protocol";
import { useSay } from "../../words";
import { FramedBoard } from "../Framed";
import { Heading } from "../Heading";
import type { Ask } from "../useRoom";
import type { ActivityProps } from "./Activity";

export function Together({ overview, room, ask, leave }: ActivityProps<TogetherOverview>) {
  const say = useSay();
  const [listing, setListing] = useState(false);
  const { teams, canClose } = overview;
  if (listing) return <TeamLists {...{ teams, ask }} onDone={() => setListing(false)} />;
  return (
    <>
      <div class="wu-heading">
        <ul class="wu-teams" aria-label={say("Teams")}>
          {teams.map((team) => (
            <TeamCount {...team} />
          ))}
        </ul>
        {canClose && mainButton(say("Close the vote"), () => ask({ type: "close-vote" }))}
        {button(say("Teams"), () => setListing(true))}
        {leave}
      </div>
      <FramedBoard room={room} />
    </>
  );
}

const TeamCount = ({ colour, name, votes }: Team) => (
  <li style={usePaint(colour)}>
    <Emblem colour={colour} /> <strong>{name}</strong> {votes}
  </li>
);

function TeamLists({ teams, ask, onDone }: { teams: Team[]; ask: Ask; onDone(): void }) {
  const say = useSay();
  const [moving, setMoving] = useState<TeamMember | null>(null);
  const status = moving
    ? say("Pick a new team for {name}.", { name: moving.name })
    : say("Press a name to move that student.");
  function moveTo(team: string) {
    if (moving) void ask({ type: "move-to-team", student: moving.student, team });
    setMoving(null);
  }
  return (
    <>
      <Heading title={say("Teams")} status={status}>
        {button(say("Back to the game"), onDone)}
      </Heading>
      <ul class="wu-tiles wu-scroller">
        {teams.map((team) => (
          <TeamList key={team.colour} {...{ team, moving, setMoving, moveTo }} />
        ))}
      </ul>
    </>
  );
}

interface ListProps {
  team: Team;
  moving: TeamMember | null;
  setMoving(member: TeamMember | null): void;
  moveTo(team: string): void;
}

function TeamList({ team: { colour, name, members }, moving, setMoving, moveTo }: ListProps) {
  const say = useSay();
  const isMoving = ({ student }: TeamMember) => student === moving?.student;
  return (
    <li class="wu-tile" style={usePaint(colour)}>
      <p>
        <strong>
          <Emblem colour={colour} /> {name}
        </strong>
        <span>{members.length}</span>
      </p>
      <div class="wu-sitting">
        {members.map((member) =>
          bareButton(
            <span>
              {member.name} {!member.here && <small>{say("away")}</small>}
            </span>,
            () => setMoving(isMoving(member) ? null : member),
            { key: member.student, "aria-pressed": isMoving(member) },
          ),
        )}
      </div>
      {moving &&
        !members.some(isMoving) &&
        mainButton(say("Move here"), () => moveTo(colour), {
          "aria-label": say("Move here: {team}", { team: name }),
        })}
    </li>
  );
}
