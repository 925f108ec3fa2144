import { useState } from "preact/hooks";
import { botInWords } from "../components/botWords";
import { Die } from "../components/Die";
import { Emblem, useLook, usePaint } from "../components/looks";
import { memoByValue } from "../components/memoByValue";
import { leavesOnEnter } from "../input/focus";
import type { LessonView, SeatView } from "../protocol";
import type { Act } from "../transport/connection";
import { useSay } from "../words";

interface Props {
  seats: SeatView[];
  /** With none, the seats cannot be handed over. */
  bots: string[];
  /** The bots that are levels, from the lowest. */
  levels?: string[];
  /** Given where teams can be named. Unlike `act`, it leaves the focus where it is. */
  send?: Act;
  /** Each seat's segments to go, were the post in hand to be dropped. */
  ifDropped?: number[];
  hidden?: LessonView["hidden"];
  act: Act;
}

export const Seats = memoByValue(({ seats, ifDropped, ...rest }: Props) => (
  <ul class="wu-seats">
    {seats.map((seat, k) => (
      <Seat key={seat.colour} seat={seat} toGo={ifDropped?.[k] ?? seat.toGo} {...rest} />
    ))}
  </ul>
));

type SeatProps = Pick<Props, "bots" | "levels" | "send" | "act" | "hidden"> & {
  seat: SeatView;
  toGo: number | null;
};

function Seat({ seat, toGo, bots, levels, send, act, hidden }: SeatProps) {
  const say = useSay();
  const change = (toGo ?? 0) - (seat.toGo ?? 0);
  return (
    <li
      class="wu-seat"
      data-colour={seat.colour}
      aria-current={seat.active}
      style={usePaint(seat.colour)}
    >
      <Die colour={seat.colour} face={seat.face} kind={seat.die} />
      {seat.correction && (
        <button
          type="button"
          class="wu-rebid"
          aria-label={seat.correction}
          title={say("Correct this bid")}
          onClick={() => act({ type: "rebid", player: seat.colour })}
        />
      )}
      <Name
        {...{ bots, levels, send, act }}
        colour={seat.colour}
        name={seat.name}
        bot={seat.bot}
        you={seat.you}
      />
      <span class="wu-seat-note" hidden={hidden?.includes("bids")}>
        {seat.note}
      </span>
      <span class="wu-to-go" hidden={hidden?.includes("to_go")} data-change={Math.sign(change)}>
        <b>{toGo ?? "–"}</b>
        <small>{change ? `${change > 0 ? "+" : "−"}${Math.abs(change)}` : say("to go")}</small>
      </span>
    </li>
  );
}

type Named = Pick<SeatView, "colour" | "name" | "bot" | "you">;

const Name = memoByValue(
  ({ bots, levels = [], send, act, ...seat }: Named & Omit<SeatProps, "seat" | "toGo">) => {
    const say = useSay();
    const levelOf = (bot: string | null) => levels.indexOf(bot ?? "") + 1;
    const called = (bot: string) =>
      levelOf(bot)
        ? say("Level {level}: {bot}", { level: levelOf(bot), bot: botInWords(say, bot, "long") })
        : botInWords(say, bot, "long");
    return (
      <span class="wu-name">
        {send ? <TeamName key={seat.name} seat={seat} send={send} /> : <span>{seat.name}</span>}
        <Emblem colour={seat.colour} />
        {seat.you && <small class="wu-you">{say("you")}</small>}
        {bots.length > 0 && (
          <label
            class="wu-who"
            title={seat.bot ? botInWords(say, seat.bot, "playedBy") : say("Played by a person")}
          >
            <svg viewBox="0 0 16 16" aria-hidden="true">
              <path d={seat.bot ? ROBOT : PERSON} />
            </svg>
            {levelOf(seat.bot) > 0 && <small data-mark={levelOf(seat.bot)} />}
            <select
              aria-label={say("Who plays {player}", { player: seat.name })}
              value={seat.bot ?? ""}
              onKeyDown={({ currentTarget: list }) => list.setAttribute("data-keys", "on")}
              onPointerDown={({ currentTarget: list }) => list.removeAttribute("data-keys")}
              onChange={({ currentTarget: list }) => {
                void act({ type: "seat", player: seat.colour, bot: list.value || null });
                if (list.dataset.keys) list.focus(); // the arrows may have further to go
                list.value = seat.bot ?? ""; // until Python agrees
              }}
            >
              {["", ...new Set([...bots, seat.bot || bots[0] || ""])].map((bot) => (
                <option value={bot}>{bot ? called(bot) : say("a person")}</option>
              ))}
            </select>
          </label>
        )}
      </span>
    );
  },
);

/** A text box that wraps. An unseen copy of its words gives it its height. */
function TeamName({ seat, send }: { seat: Named; send: Act }) {
  const say = useSay();
  const [typed, setTyped] = useState(seat.name);
  return (
    <span class="wu-team" data-mark={`${typed} `}>
      <textarea
        // Not a controlled input, so that a repaint leaves half-typed words alone.
        aria-label={say("{player}'s team name", { player: useLook(seat.colour).name })}
        title={say("Name this team")}
        rows={1}
        spellcheck={false}
        defaultValue={seat.name}
        onFocus={(event) => event.currentTarget.select()}
        onInput={(event) => setTyped(event.currentTarget.value)}
        onBlur={({ currentTarget: { value } }) => {
          setTyped(value);
          if (value !== seat.name) void send({ type: "name", player: seat.colour, text: value });
        }}
        onKeyDown={leavesOnEnter(seat.name)}
      />
    </span>
  );
}

const PERSON = "M8 2.2a2.7 2.7 0 1 0 .01 0ZM2.8 14c0-5.6 10.4-5.6 10.4 0Z";
const ROBOT =
  "M4 5.5h8a1.5 1.5 0 0 1 1.5 1.5v5a1.5 1.5 0 0 1-1.5 1.5H4A1.5 1.5 0 0 1 2.5 12V7A1.5 1.5 0 0 1 4 5.5ZM8 5.5V2.2M5.8 8.6v1.4M10.2 8.6v1.4";
