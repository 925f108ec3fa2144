// Every table in miniature, or one of them large.

import { useState } from "preact/hooks";
import { button, ConfirmButton, textButton } from "../../components/buttons";
import { Emblem, usePaint } from "../../components/looks";
import type { TableCard, TableSeat, TablesOverview } from "../../protocol";
import { useSay } from "../../words";
import { FramedBoard } from "../Framed";
import { Heading } from "../Heading";
import { Miniature } from "../Miniature";
import type { ActivityProps } from "./Activity";

export function Tables({ overview, room, ask, leave }: ActivityProps<TablesOverview>) {
  const say = useSay();
  const { number, tables, projected, reviewing } = overview;
  const [moving, setMoving] = useState<TableSeat | null>(null);
  const project = (table: number | null, review = false) => ask({ type: "project", table, review });
  if (projected) {
    const status = reviewing ? say("This is a copy. The students' own game is not disturbed.") : "";
    return (
      <>
        <Heading title={say("Table {number}", { number: projected })} status={status}>
          {button(reviewing ? say("Watch it live") : say("Review"), () =>
            project(projected, !reviewing),
          )}
          {button(say("All tables"), () => project(null))}
        </Heading>
        <FramedBoard room={room} />
      </>
    );
  }
  function pick(table: number, seat: TableSeat) {
    setMoving(moving || !seat.student ? null : seat);
    const student = moving?.student;
    if (student) void ask({ type: "move-student", student, table, player: seat.colour });
  }
  const card = ({ number: table, picture, seats, status, state, turn }: TableCard) => (
    <li key={table} class="wu-tile" data-state={state}>
      <p>
        <strong>{say("Table {number}", { number: table })}</strong> <span>{status}</span>
      </p>
      <button
        type="button"
        aria-label={say("Show table {number}", { number: table })}
        onClick={() => project(table)}
      >
        <Miniature {...picture} />
      </button>
      <div class="wu-sitting">
        {seats.map((seat) => (
          <SeatButton
            seat={seat}
            moving={moving}
            waitedFor={seat.waitedFor && state !== "over"}
            onClick={() => pick(table, seat)}
          />
        ))}
      </div>
      {state === "held-up" &&
        textButton(say("Choose for them"), () => ask({ type: "choose-for", table, turn }))}
      {state === "over" && textButton(say("Review"), () => project(table, true))}
    </li>
  );
  return (
    <>
      <Heading
        title={overview.title}
        status={
          moving ? say("Pick a new seat for {name}.", { name: moving.name }) : overview.status
        }
      >
        <ConfirmButton
          text={say("Deal again")}
          sure={say("Deal new games?")}
          onClick={() => ask({ type: "start-afresh", activity: number })}
        />
        {leave}
      </Heading>
      <ul class="wu-tiles wu-scroller">{tables.map(card)}</ul>
    </>
  );
}

interface Props {
  seat: TableSeat;
  moving: TableSeat | null;
  waitedFor: boolean;
  onClick(): void;
}

const SeatButton = ({ seat, moving, waitedFor, onClick }: Props) => {
  const say = useSay();
  return (
    <button
      type="button"
      style={usePaint(seat.colour)}
      title={moving ? say("Move here") : seat.student ? say("Move to another seat") : undefined}
      aria-pressed={!!seat.student && moving?.student === seat.student}
      disabled={!(moving || seat.student)}
      data-here={seat.here}
      data-bot={!seat.student}
      data-waited={waitedFor}
      onClick={onClick}
    >
      <Emblem colour={seat.colour} />
      <span>
        {seat.name} {!seat.here && <small>{say("away")}</small>}
      </span>
      {waitedFor && <span class="wu-spoken">{say("is choosing")}</span>}
    </button>
  );
};
