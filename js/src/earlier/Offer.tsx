// The offer to carry on with earlier work, and the way to the list of all of it.

import type { ComponentChildren } from "preact";
import { dayAndTime } from "../browser/dates";
import { button, mainButton, textButton } from "../components/buttons";
import type { EarlierWork, Intent } from "../protocol";
import { useSay } from "../words";

export type SendEarlier = (intent: Extract<Intent, { type: `${string}-earlier` }>) => unknown;

export function CarryOn(props: { children: ComponentChildren; accept(): void; decline(): void }) {
  const say = useSay();
  return (
    <div class="wu-offer" role="status">
      <p>{props.children}</p>
      <span>
        {mainButton(say("Carry on"), props.accept)}
        {button(say("Not now"), props.decline)}
      </span>
    </div>
  );
}

export function Offer({ earlier, act }: { earlier?: EarlierWork | null; act: SendEarlier }) {
  const say = useSay();
  const offer = earlier?.offer;
  if (!offer?.canOpen) return null;
  return (
    <CarryOn
      accept={() => act({ type: "open-earlier", file: offer.id })}
      decline={() => act({ type: "decline-earlier" })}
    >
      <strong>
        {say("Work was left here on {time}.", { time: dayAndTime(offer.changed, say.language) })}
      </strong>{" "}
      <small>{offer.detail || offer.title}</small>
    </CarryOn>
  );
}

export const EarlierLink = ({ act }: { act: SendEarlier }) =>
  textButton(useSay()("Earlier work"), () => act({ type: "list-earlier", open: true }));
