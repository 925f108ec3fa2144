// One game for the whole class: the teams' votes, and the board.

import { mainButton } from "../../components/buttons";
import { Emblem, usePaint } from "../../components/looks";
import type { Team, TogetherOverview } from "../../protocol";
import { useSay } from "../../words";
import { FramedBoard } from "../Framed";
import type { ActivityProps } from "./Activity";

export const Together = ({ overview, room, ask, leave }: ActivityProps<TogetherOverview>) => {
  const say = useSay();
  return (
    <>
      <div class="wu-heading">
        <ul class="wu-teams" aria-label={say("Teams")}>
          {overview.teams.map((team) => (
            <TeamCount {...team} />
          ))}
        </ul>
        {overview.canClose && mainButton(say("Close the vote"), () => ask({ type: "close-vote" }))}
        {leave}
      </div>
      <FramedBoard room={room} />
    </>
  );
};

const TeamCount = ({ colour, name, members, votes }: Team) => (
  <li style={usePaint(colour)} title={members.join(", ")}>
    <Emblem colour={colour} /> <strong>{name}</strong> {votes}
  </li>
);
