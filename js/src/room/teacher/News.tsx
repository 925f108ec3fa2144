// The teacher's notices: faults, the offer of an earlier class, and claims to seats.

import { textButton } from "../../components/buttons";
import { Notice, Refusal } from "../../components/Notice";
import { Offer } from "../../earlier/Offer";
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
  const { news = [], claims = [] } = view;
  const settle = (text: string, checks: number[], accept: boolean) =>
    textButton(text, () => ask({ type: "settle-claims", checks, accept }));
  const sure = claims.filter((each) => each.sure).map(({ check }) => check);
  return (
    <div class="wu-notices">
      {faults.filter(Boolean).map((text) => (
        <Refusal>{text}</Refusal>
      ))}
      {!view.earlier?.files && <Offer earlier={view.earlier} act={ask} />}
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
