// Below the table: whose turn it is, what to do, and the controls for this moment alone.
import type { ComponentChildren } from "preact";
import { Emblem, usePaint } from "../looks";
import type { Intent, State } from "../state";
import type { Swinging } from "../table/useSwing";
import { Die } from "./Die";

interface Props {
  state: State;
  swinging: Swinging;
  chip: ComponentChildren;
  act(intent: Intent): unknown;
}

export function Bar({ state: { offer, undo }, swinging, chip, act }: Props) {
  const button = (text: string, key: string, onClick: () => unknown) => (
    <button
      key={text}
      type="button"
      class={key === "Enter" ? "wu-button wu-main" : "wu-button"}
      title={`Key: ${key}`}
      onClick={onClick}
    >
      {text}
    </button>
  );
  const sends = (text: string, key: string, intent: Intent) => button(text, key, () => act(intent));
  const held = swinging.swing?.hand === "held" && swinging.swing.degrees !== 0;

  function controls() {
    switch (offer.kind) {
      case "bid":
      case "take":
        return offer.faces.map(({ face, why }) => (
          <button
            // A fresh button for each player keeps no trace of the last one's press.
            key={`${offer.colour} ${face}`}
            type="button"
            class="wu-face"
            aria-label={`${offer.kind === "bid" ? "Bid" : "Take"} ${face}`}
            aria-disabled={why !== null}
            title={why ?? `Key: ${face}`}
            // A double click would bid for the next player too.
            onClick={(event) => event.detail > 1 || act({ type: offer.kind, face })}
          >
            <Die colour={offer.colour ?? ""} face={face} kind="shown" />
            {why && <small>resting</small>}
          </button>
        ));
      case "move":
        return offer.pass
          ? [
              sends("Pass", offer.reverse ? "P" : "Enter", { type: "pass" }),
              offer.reverse && sends("Reverse", "R", { type: "reverse" }),
              offer.reverse && sends("Move for me", "Enter", { type: "move" }),
            ]
          : [
              offer.reverse && sends("Reverse", "R", { type: "reverse" }),
              sends("Move for me", "Enter", { type: "move" }),
            ];
      case "pivot":
        return held
          ? [
              button("Put it back", "Esc", swinging.putBack),
              button("Swing it here", "Enter", swinging.drop),
            ]
          : sends("Leave the line", "Enter", { type: "pass" });
      case "bot":
        return offer.alone && sends("Pause", "Enter", { type: "pause" });
      case "paused":
        return sends("Play", "Enter", { type: "resume" });
      case "over":
        return sends("Play again", "Enter", { type: "again" });
    }
  }

  return (
    <div class="wu-bar" style={usePaint(offer.colour)}>
      <div class="wu-words">
        <p class="wu-prompt">
          {offer.colour && <Emblem colour={offer.colour} />}
          <strong role="status">{offer.text}</strong>
          {chip}
        </p>
        <p class="wu-hint">{offer.hint}</p>
      </div>
      <div class="wu-controls">
        {undo && sends("Undo", "U", { type: "undo" })}
        {controls()}
      </div>
    </div>
  );
}
