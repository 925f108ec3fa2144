// The four things to do with a class, and the way back to any that was begun before.

import type { ComponentChildren } from "preact";
import { useContext, useState } from "preact/hooks";
import { botInWords } from "../../components/botWords";
import { button, mainButton, textButton } from "../../components/buttons";
import { DropZone } from "../../components/DropZone";
import { Looks } from "../../components/looks";
import type { Menu, RoomIntent } from "../../protocol";
import type { RoomConnection } from "../../transport/roomConnection";
import { useSay } from "../../words";

const COUNTS = ["2", "3", "4", "5"];
const CLOCKS = ["", "10", "20", "30", "60"];

function useChoice(label: string, first: string) {
  const [value, setValue] = useState(first);
  const box = (options: ComponentChildren, shown = value) => (
    <label>
      {label}
      <select class="wu-field" value={shown} onChange={(e) => setValue(e.currentTarget.value)}>
        {options}
      </select>
    </label>
  );
  return [value, box] as const;
}

const options = (values: string[], called = (value: string) => value) =>
  values.map((value) => <option value={value}>{called(value)}</option>);

interface Props {
  menu: Menu;
  start(intent: RoomIntent): unknown;
  room: RoomConnection;
}

export function ActivityMenu({ menu, start, room }: Props) {
  const say = useSay();
  const looks = useContext(Looks);
  const [seats, seatsBox] = useChoice(say("Seats"), "4");
  const [bot, botBox] = useChoice(say("Bots"), "greedy");
  const [clock, clockBox] = useChoice(say("Clock"), "");
  const [teams, teamsBox] = useChoice(say("Teams"), "4");
  const [question, questionBox] = useChoice(say("Question"), menu.questions[0]?.id ?? "");
  const [chosen, playerBox] = useChoice(say("You are"), "");
  const players = menu.questions.find(({ id }) => id === question)?.players ?? [];
  const player = players.includes(chosen) ? chosen : players[0];
  const groups = [...new Set(menu.questions.map(({ group }) => group))];
  const tables = { seats: +seats, bot, seconds: clock ? +clock : null };
  return (
    <div class="wu-choosing wu-scroller">
      <section>
        <h2>{say("Play at tables")}</h2>
        <p>{say("Each student bids and steers on their own screen. Bots fill the empty seats.")}</p>
        <div>
          {seatsBox(options(COUNTS))}
          {botBox(options(menu.bots, (name) => botInWords(say, name, "short")))}
          {clockBox(
            options(CLOCKS, (seconds) => (seconds ? say("{seconds} s", { seconds }) : say("None"))),
          )}
        </div>
        {mainButton(say("Play"), () => start({ type: "start-tables", ...tables }))}
      </section>
      <section>
        <h2>{say("Play one game together")}</h2>
        <p>{say("Teams vote for their bids, and you reveal them by stages.")}</p>
        <div>{teamsBox(options(COUNTS))}</div>
        {mainButton(say("Make teams"), () => start({ type: "start-together", teams: +teams }))}
      </section>
      <section>
        <h2>{say("Ask everyone")}</h2>
        <p>{say("The answers stay hidden until you show them.")}</p>
        <div>
          {questionBox(
            groups.map((group) => (
              <optgroup label={group}>
                {menu.questions.map(
                  (each) => each.group === group && <option value={each.id}>{each.label}</option>,
                )}
              </optgroup>
            )),
          )}
          {player &&
            playerBox(
              options(players, (colour) => looks[colour]?.name ?? colour),
              player,
            )}
        </div>
        {mainButton(say("Ask"), () => start({ type: "start-asking", question, player }))}
      </section>
      <section>
        <h2>{say("Do a lesson")}</h2>
        <p>{say("Everyone learns the game at their own pace, and you see who is stuck.")}</p>
        {mainButton(say("Start the tutorial"), () => start({ type: "start-tutorial" }))}
        {menu.lessons.map(([lesson, title]) => (
          <div class="wu-row" key={lesson}>
            {button(say("Teach “{title}”", { title }), () =>
              start({ type: "start-lesson", lesson }),
            )}
            {textButton(say("Remove"), () => room.ask({ type: "remove-lesson", lesson }), {
              "aria-label": say("Remove {name}", { name: title }),
            })}
          </div>
        ))}
        <DropZone
          words={say("Or drop your own lesson's study file here.")}
          choose={say("Open a lesson")}
          send={(piece) => room.ask(piece)}
        />
      </section>
      {menu.earlier.length > 0 && (
        <p class="wu-go-back">
          {say("Go back to:")}
          {menu.earlier.map(([activity, title]) =>
            textButton(`${activity}. ${title}`, () => start({ type: "return-to", activity })),
          )}
        </p>
      )}
    </div>
  );
}
