// Below the table: whose turn it is, what to do, and the controls for this moment alone.
import type { ComponentChildren } from "preact";
import { Emblem, titled, usePaint } from "../looks";
import type { Intent, State } from "../state";
import type { Drawing } from "../table/useDrawing";
import type { Swinging } from "../table/useSwing";
import { Choices } from "./Choices";
import { Die } from "./Die";
import { DrawingTools } from "./DrawingTools";
import { Prose } from "./Prose";
import { Scrolls } from "./Scrolls";

interface Props {
  state: State;
  swinging: Swinging;
  drawing: Drawing;
  moving: boolean;
  chip: ComponentChildren;
  /** Controls that the stage supplies. */
  children?: ComponentChildren;
  act(intent: Intent): unknown;
}

const WHAT_IF = {
  text: "What if the line were here?",
  hint: "Each seat shows its segments to go. The game stays as it was.",
};
/** No ending is announced until the worms are seen to get there. */
const ENDING: Record<string, { text: string; hint: string }> = {
  over: { text: "Nearly there…", hint: "\u00a0" },
  verdict: { text: "Watch…", hint: "" },
};

export function Bar({ state, swinging, drawing, moving, chip, children, act }: Props) {
  const { offer, undo } = state;
  const button = (text: string, key: string, onClick: () => unknown) => (
    <button
      key={text}
      type="button"
      class={key === "Enter" ? "wu-button wu-main" : "wu-button"}
      title={key && `Key: ${key}`}
      // The second half of a double click would press whatever has come in this one's place.
      onClick={(event) => (event.detail > 1 && text !== "Undo") || onClick()}
    >
      {text}
    </button>
  );
  const sends = (text: string, key: string, intent: Intent) => button(text, key, () => act(intent));
  const { swing } = swinging;
  const whatIf = swing !== null && swing.hand !== "springing" && offer.kind !== "pivot";
  const held = swing?.hand === "held" && swing.degrees !== 0;
  const ending = moving && ENDING[offer.kind];
  const asked = offer.kind === "annotate" ? { ...offer, hint: offer.hints[drawing.tool] } : offer;
  const { text, hint } = whatIf ? WHAT_IF : ending || asked;
  const verdict = offer.kind === "verdict" && !moving ? offer : null;

  function controls() {
    if (held || whatIf) {
      return [
        button("Put it back", "Esc", swinging.putBack),
        button(whatIf ? "Keep as a what-if" : "Swing it here", "Enter", swinging.drop),
      ];
    }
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
              offer.reverse && !offer.steer && sends("Move for me", "Enter", { type: "move" }),
            ]
          : [
              offer.reverse && sends("Reverse", "R", { type: "reverse" }),
              !offer.steer && sends("Move for me", "Enter", { type: "move" }),
            ];
      case "pivot":
        return sends("Leave the line", "Enter", { type: "pass" });
      case "annotate":
        return <DrawingTools drawing={drawing} />;
      case "setup":
        return [
          button("Discard", "", () => act({ type: "leave-set-up", keep: false })),
          sends("Keep this table", "Enter", { type: "leave-set-up", keep: true }),
        ];
      case "bot":
        return offer.alone && sends("Pause", "Enter", { type: "pause" });
      case "paused":
        return sends("Let the bots play", "Enter", { type: "resume" });
      case "over":
        return sends("Play again", "Enter", { type: "again" });
      case "arcade":
        return children;
      case "ended":
        return [
          offer.crashed && sends("Before the crash", "", { type: "before-crash" }),
          sends(offer.won ? "Run it again" : "Try again", offer.next ? "" : "Enter", {
            type: "again",
          }),
          offer.next && sends(`Next: ${titled(offer.next)}`, "Enter", { type: "next-course" }),
        ];
      case "stage":
        return sends(offer.button, "Enter", { type: "stage" });
      case "ask":
        return [
          <Choices offer={offer} act={act} />,
          offer.several && sends("Check", "Enter", { type: "check" }),
        ];
      case "verdict":
        if (moving) return null;
        return offer.tone === "right"
          ? [sends("Again", "", { type: "retry" }), sends("Next", "Enter", { type: "next" })]
          : sends(offer.tone === "shown" ? "Now you try" : "Try again", "Enter", { type: "retry" });
    }
  }

  return (
    <div class="wu-bar" data-tone={verdict?.tone} style={usePaint(offer.colour)}>
      <div class="wu-words">
        <p class="wu-prompt">
          {offer.colour && !whatIf && <Emblem colour={offer.colour} />}
          <strong>{text}</strong>
          {!(whatIf || ending) && chip}
        </p>
        {verdict ? (
          <Scrolls kind="wu-verdict">
            <Prose html={verdict.html} />
          </Scrolls>
        ) : (
          <p class="wu-hint">{hint}</p>
        )}
      </div>
      <div class="wu-controls">
        {undo && !whatIf && sends("Undo", "U", { type: "undo" })}
        {controls()}
      </div>
    </div>
  );
}
