// The teacher's notices: faults, the question of which class this is, and claims to seats.

import { dayAndTime } from "../../browser/dates";
import { button, mainButton, textButton } from "../../components/buttons";
import { Notice, Refusal } from "../../components/Notice";
import type { ClassesView } from "../../protocol";
import type { RoomScreen } from "../../transport/roomTransport";
import { useSay } from "../../words";
import type { Ask } from "../useRoom";

/** Only the first few claims are listed, so that a flood of them cannot fill the screen. */
const MOST_CLAIMS = 3;

export function News(props: {
  view: RoomScreen;
  ask: Ask;
  faults: (string | false | undefined)[];
}) {
  const say = useSay();
  const { view, ask, faults } = props;
  const { classes, news = [], claims = [] } = view;
  const settle = (text: string, checks: number[], accept: boolean) =>
    textButton(text, () => ask({ type: "settle-claims", checks, accept }));
  const sure = claims.filter((each) => each.sure).map(({ check }) => check);
  return (
    <div class="wu-notices">
      {faults.filter(Boolean).map((text) => (
        <Refusal>{text}</Refusal>
      ))}
      {classes && <SameClass classes={classes} ask={ask} />}
      {classes?.isRehearsal && (
        <Notice>
          {say("This is a rehearsal, and nothing of it is kept.")}{" "}
          {textButton(say("End the rehearsal"), () => ask({ type: "pretend", count: 0 }))}
        </Notice>
      )}
      {news.map((text) => (
        <Notice kind="wu-told wu-kernel" urgent dismiss={() => ask({ type: "dismiss-news", text })}>
          {text}
        </Notice>
      ))}
      {claims.slice(0, MOST_CLAIMS).map(({ check, text }) => (
        <Notice key={check}>
          {text} {settle(say("Give it"), [check], true)} {settle(say("Refuse"), [check], false)}
        </Notice>
      ))}
      {sure.length > 1 && (
        <p>
          {say("Devices that ask for seats that nobody is using: {count}.", { count: sure.length })}{" "}
          {settle(say("Give them all"), sure, true)}
        </p>
      )}
    </div>
  );
}

function SameClass({ classes, ask }: { classes: ClassesView; ask: Ask }) {
  const say = useSay();
  const last = classes.rows.find(({ number }) => number === classes.asking);
  if (!last || classes.isRehearsal) return null;
  const { number, name, lastActive } = last;
  const other = classes.rows.find((row) => row.number === classes.recognised && row !== last);
  const time = dayAndTime(lastActive, say.language);
  return (
    <div class="wu-offer" role="status">
      <p>
        <strong>{say("Is this the same class, or a new one?")}</strong>{" "}
        <small>{say("{name} was last here on {time}.", { name, time })}</small>
      </p>
      <span>
        {other &&
          button(say("Open {name}", { name: other.name }), () =>
            ask({ type: "open-class", number: other.number }),
          )}
        {button(say("Carry on"), () => ask({ type: "same-class", number }))}
        {mainButton(say("New class"), () => ask({ type: "start-class" }))}
      </span>
    </div>
  );
}
