// Below the table: whose turn it is, what to do, and the controls for this moment alone.

import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";
import { Stars } from "../arcade/Gauges";
import { useInView } from "../browser/useInView";
import { button, mainButton, once } from "../components/buttons";
import { Die } from "../components/Die";
import { Icon } from "../components/Icon";
import { Emblem, useLook, usePaint } from "../components/looks";
import { Prose } from "../components/Prose";
import { ScrollBox } from "../components/ScrollBox";
import { keepKeys } from "../input/focus";
import { choosing, endsPlay } from "../input/keys";
import { keyTip } from "../input/keyTips";
import { hintFor } from "../input/useDevice";
import type { Measuring } from "../input/useMeasuring";
import type { Steering } from "../input/useSteering";
import { NumberBox } from "../lesson/NumberBox";
import type { Intent, Prompt, State } from "../protocol";
import { type Say, useSay } from "../words";
import { Choices } from "./Choices";
import { DrawingTools } from "./DrawingTools";
import type { LiveBoard } from "./useBoard";

interface Props {
  live: LiveBoard;
  steering: Steering;
  measuring: Measuring;
  /** Controls that the stage supplies. */
  children?: ComponentChildren;
}

const whatIfWords = (say: Say) => ({
  text: say("What if the line were here?"),
  hint: say("Each seat shows its segments to go. The game stays as it was."),
});

/** No ending is announced until the worms are seen to get there. */
function endingWords(say: Say, { kind }: Prompt) {
  if (kind === "over") return { text: say("Nearly there…"), hint: "\u00a0" };
  return kind === "verdict" && { text: say("Watch…"), hint: "" };
}

/** The rule that the bar offers. A lesson may keep it back for the verdict. */
export const ruleInBar = ({ prompt, lesson }: State) =>
  prompt.kind === "verdict" || !lesson?.hidden.includes("rule") ? prompt.rule : "";

export function PromptBar({ live, steering, measuring, children }: Props) {
  const say = useSay();
  const { state, swinging, drawing, act, layout } = live;
  const [{ prompt, undo }, { moving }] = [state, live.motion];
  /** A button that a key also presses. Enter's is the main one. */
  const keyed = (text: string, key: string, onClick: () => unknown) =>
    (key === "Enter" ? mainButton : button)(text, onClick, { title: key && keyTip(say, key) });
  const sends = (text: string, key: string, intent: Intent) => keyed(text, key, () => act(intent));
  const { swing } = swinging;
  const whatIf = swing !== null && swing.hand !== "springing" && prompt.kind !== "pivot";
  const held = swing?.hand === "held" && swing.degrees !== 0;
  const ending = moving && endingWords(say, prompt);
  const { text, hint: usualHint } = whatIf ? whatIfWords(say) : ending || words();
  const shadedFor = swing && live.connection.view.advice?.bar?.arcs?.player;
  const { name } = useLook(shadedFor ?? null);
  const hint = shadedFor
    ? say("The wider the band, the better for {player}. The star is best.", { player: name })
    : usualHint;
  const verdict = prompt.kind === "verdict" && !moving ? prompt : null;
  const won =
    !moving && prompt.colour && (prompt.kind === "over" || (prompt.kind === "ended" && prompt.won));

  // In a short window, a verdict would come up below the bottom edge.
  const bar = useRef<HTMLDivElement>(null);
  useInView(bar, verdict?.tone);

  function words(): Pick<Prompt, "text" | "hint"> {
    const { tape } = measuring;
    if (tape) return { text: tape.text, hint: tape.verdict };
    if (measuring.on && prompt.kind === "setup")
      return { text: say("Measure the table."), hint: prompt.measuringHint };
    if (held && live.device === "touch")
      return { ...prompt, hint: say("Keep the line there, or put it back.") };
    if (steering.confirm)
      return { ...prompt, hint: say("Tap there again to go, or tap somewhere else.") };
    return prompt.kind === "annotate" ? { ...prompt, hint: prompt.hints[drawing.tool] } : prompt;
  }

  function controls() {
    if (held || whatIf) {
      return [
        keyed(say("Put it back"), "Escape", swinging.putBack),
        keyed(whatIf ? say("Keep as a what-if") : say("Swing it here"), "Enter", swinging.drop),
      ];
    }
    if (moving && endsPlay(prompt)) return null;
    switch (prompt.kind) {
      case "bid":
      case "take":
        return prompt.faces.map(({ face, why }) => (
          <button
            // A fresh button for each player keeps no trace of the last one's press.
            key={`${prompt.colour} ${face}`}
            type="button"
            class="wu-face"
            aria-label={
              prompt.kind === "bid" ? say("Bid {face}", { face }) : say("Take {face}", { face })
            }
            aria-disabled={why !== null}
            title={why ?? keyTip(say, face)}
            onClick={once(() => act(choosing(prompt.kind, face)))}
          >
            <Die colour={prompt.colour ?? ""} face={face} kind="shown" />
            {why && <small data-mark={say("resting")} />}
          </button>
        ));
      case "move":
        return prompt.blocked
          ? [
              sends(say("Pass"), prompt.reverse ? "P" : "Enter", { type: "pass" }),
              prompt.reverse && sends(say("Reverse"), "R", { type: "reverse" }),
              prompt.reverse &&
                !prompt.steer &&
                sends(say("Move for me"), "Enter", { type: "move" }),
            ]
          : [
              prompt.reverse && sends(say("Reverse"), "R", { type: "reverse" }),
              steering.confirm
                ? keyed(say("Go there"), "Enter", steering.confirm)
                : !prompt.steer && sends(say("Move for me"), "Enter", { type: "move" }),
            ];
      case "pivot":
        return sends(say("Leave the line"), "Enter", { type: "pass" });
      case "annotate":
        return <DrawingTools drawing={drawing} />;
      case "setup":
        return [
          button(say("Measure"), measuring.toggle, { "aria-pressed": measuring.on }),
          sends(say("Discard"), "", { type: "leave-set-up", keep: false }),
          sends(say("Keep this table"), "Enter", { type: "leave-set-up", keep: true }),
        ];
      case "preview":
        return [
          sends(say("Discard"), "Escape", { type: "leave-preview", keep: false }),
          sends(say("Keep"), "Enter", { type: "leave-preview", keep: true }),
        ];
      case "bot":
        return prompt.alone && sends(say("Pause"), "Enter", { type: "pause" });
      case "paused":
        return sends(say("Let the bots play"), "Enter", { type: "resume" });
      case "over":
        return [
          prompt.reviewable &&
            !live.connection.view.advice?.review &&
            sends(say("Review"), "", { type: "review", open: true }),
          state.editor &&
            sends(say("Play again"), prompt.nextRival ? "" : "Enter", { type: "again" }),
          prompt.offer &&
            sends(prompt.offer, prompt.nextRival ? "Enter" : "", { type: "next-step" }),
        ];
      case "arcade":
        return children;
      case "ended":
        return [
          prompt.crashed && sends(say("Before the crash"), "", { type: "before-crash" }),
          sends(prompt.won ? say("Run it again") : say("Try again"), prompt.next ? "" : "Enter", {
            type: "again",
          }),
          prompt.next &&
            sends(say("Next: {course}", { course: prompt.next }), "Enter", { type: "next-course" }),
        ];
      case "stage":
        return sends(prompt.button, "Enter", { type: "stage" });
      case "ask":
        return [
          <Choices prompt={prompt} act={act} />,
          prompt.several && sends(say("Check"), "Enter", { type: "check" }),
        ];
      case "number":
        return <NumberBox key={state.stamps.round} act={act} />;
      case "page":
        return sends(say("Next"), "Enter", { type: "next" });
      case "verdict":
        return prompt.tone === "right"
          ? [
              sends(say("Again"), "", { type: "retry" }),
              sends(say("Next"), "Enter", { type: "next" }),
            ]
          : sends(prompt.tone === "shown" ? say("Now you try") : say("Try again"), "Enter", {
              type: "retry",
            });
    }
  }

  return (
    <div
      ref={bar}
      class="wu-bar"
      data-tone={verdict?.tone ?? (won ? "won" : undefined)}
      style={usePaint(prompt.colour)}
    >
      <div class="wu-instruction">
        <p class="wu-prompt">
          {prompt.colour && !whatIf && <Emblem colour={prompt.colour} />}
          <strong>{text}</strong>
          {won && prompt.kind === "ended" && <Stars stars={prompt.stars} />}
          {!(whatIf || ending) && live.chip(ruleInBar(state))}
        </p>
        {verdict ? (
          <ScrollBox kind="wu-verdict">
            <Prose html={verdict.html} />
          </ScrollBox>
        ) : (
          <p class="wu-hint">{hintFor(live.device, hint)}</p>
        )}
      </div>
      {/* biome-ignore lint/a11y/noStaticElementInteractions: it only steers the focus */}
      <div
        class="wu-controls"
        data-offer={prompt.kind}
        data-undo={undo && !whatIf}
        onMouseDown={keepKeys}
      >
        {undo && !whatIf && (
          <button
            key="undo"
            type="button"
            class="wu-button wu-undo"
            aria-label={say("Undo")}
            title={keyTip(say, "U")}
            onClick={() => act({ type: "undo" })}
          >
            {layout.thumb && <Icon name="undo" />}
            {say("Undo")}
          </button>
        )}
        {controls()}
      </div>
    </div>
  );
}
