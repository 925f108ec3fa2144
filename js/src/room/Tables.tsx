// Every table in miniature, or one of them large.
import { useState } from "preact/hooks";
import { button } from "../components/Button";
import { Emblem, usePaint } from "../components/looks";
import { textButton } from "../components/TextButton";
import type { TableCard, TableSeat, TablesOverview } from "../protocol";
import type { Running } from "./Activity";
import { Careful, Heading } from "./controls";
import { FramedBoard } from "./Framed";
import { Miniature } from "./Miniature";

export function Tables({ overview, link, ask, leave }: Running<TablesOverview>) {
  const { number, tables, paused, projected, reviewing } = overview;
  const [moving, setMoving] = useState<TableSeat | null>(null);
  const project = (table: number | null, review = false) => ask({ type: "project", table, review });
  const pause = button(paused ? "Play on" : "Pause", () =>
    ask({ type: "pause-tables", paused: !paused }),
  );
  if (projected) {
    const status = reviewing ? "This is a copy. The students' own game is not disturbed." : "";
    return (
      <>
        <Heading title={`Table ${projected}`} status={status}>
          {pause}
          {button(reviewing ? "Watch it live" : "Review", () => project(projected, !reviewing))}
          {button("All tables", () => project(null))}
        </Heading>
        <FramedBoard link={link} />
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
        <strong>Table {table}</strong> <span>{status}</span>
      </p>
      <button type="button" aria-label={`Show table ${table}`} onClick={() => project(table)}>
        <Miniature {...picture} />
      </button>
      <div class="wu-sitting">
        {seats.map((seat) => (
          <Sitter
            seat={seat}
            moving={moving}
            waitedFor={seat.waitedFor && state !== "over"}
            onClick={() => pick(table, seat)}
          />
        ))}
      </div>
      {state === "held-up" &&
        textButton("Choose for them", () => ask({ type: "choose-for", table, turn }))}
      {state === "over" && textButton("Review", () => project(table, true))}
    </li>
  );
  return (
    <>
      <Heading
        title={overview.title}
        status={moving ? `Pick a new seat for ${moving.name}.` : overview.status}
      >
        {pause}
        <Careful
          text="Deal again"
          sure="Deal new games?"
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

const Sitter = ({ seat, moving, waitedFor, onClick }: Props) => (
  <button
    type="button"
    style={usePaint(seat.colour)}
    title={moving ? "Move here" : seat.student ? "Move to another seat" : undefined}
    aria-pressed={!!seat.student && moving?.student === seat.student}
    disabled={!(moving || seat.student)}
    data-here={seat.here}
    data-bot={!seat.student}
    data-waited={waitedFor}
    onClick={onClick}
  >
    <Emblem colour={seat.colour} />
    <span>
      {seat.name} {!seat.here && <small>away</small>}
    </span>
    {waitedFor && <span class="wu-spoken">is choosing</span>}
  </button>
);
