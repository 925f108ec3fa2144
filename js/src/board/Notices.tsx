// What appears under the table only when it is needed, and the confetti.

import type { ComponentChildren } from "preact";
import { useContext } from "preact/hooks";
import { Looks, usePaint } from "../components/looks";
import { textButton } from "../components/TextButton";
import { CarryOn } from "../earlier/Offer";
import type { Intent, State } from "../protocol";
import type { Act, Connection, Health } from "../transport/connection";
import { phrase, useSay } from "../words";

const ADVICE: Partial<Record<Health, [string, string]>> = {
  busy: [
    phrase("Python is busy."),
    phrase(
      "Your move will be played when the running cell ends. To stop that cell, use Kernel ▸ Interrupt Kernel.",
    ),
  ],
  unreachable: [
    phrase("Jupyter cannot be reached."),
    phrase("Check that it is still running. The board carries on when it is back."),
  ],
  restarted: [
    phrase("The kernel was restarted."),
    phrase("Run the cells again. What you made by hand has been kept."),
  ],
  dead: [
    phrase("The kernel has stopped."),
    phrase("Use Kernel ▸ Restart Kernel, then run this cell again."),
  ],
};

/** In a host that shows no kernel, a busy one cannot be told from one that has gone. */
const NO_ANSWER: [string, string] = [
  phrase("Python has not answered."),
  phrase(
    "If a cell is running, your move will be played when it ends. If none is, run this cell again.",
  ),
];

export function KernelNotice({ connection: { health, transport } }: { connection: Connection }) {
  const say = useSay();
  const advice = health === "busy" && !transport.reportsStatus ? NO_ANSWER : ADVICE[health];
  if (!advice || transport.explainsOutages) return null;
  return (
    <p class="wu-notice wu-kernel" role="alert">
      <strong>{say(advice[0])}</strong> {say(advice[1])}
    </p>
  );
}

export const Refusal = ({ text, chip }: { text: string; chip: ComponentChildren }) => (
  <p class="wu-notice wu-refusal" role="alert">
    {text} {chip}
  </p>
);

/** What the study has to say: why a replay stopped, a deletion, and news of its file. */
export function StudyNotices({ state: { editor }, act }: { state: State; act: Act }) {
  const say = useSay();
  if (!editor) return null;
  const { notices, saving } = editor;
  const link = (text: string, intent: Intent) => textButton(text, () => act(intent));
  const close = (intent: Intent) => (
    <button type="button" class="wu-close" aria-label={say("Dismiss")} onClick={() => act(intent)}>
      ×
    </button>
  );
  return (
    <>
      {notices.map(({ text, action, dismiss }) =>
        action?.intent.type === "carry-on" ? (
          <CarryOn accept={() => act(action.intent)} decline={() => act(dismiss)}>
            {text}
          </CarryOn>
        ) : (
          <p class="wu-notice wu-told" role="status">
            {text} {action && link(action.label, action.intent)}
            {close(dismiss)}
          </p>
        ),
      )}
      {saving.copy && (
        <p class="wu-notice wu-told wu-file-news" role="status">
          {saving.copy} {link(say("Add it to this study"), { type: "copy", keep: true })}
          {link(say("Leave it"), { type: "copy", keep: false })}
        </p>
      )}
      {saving.news && (
        <p class="wu-notice wu-told wu-file-news" role="alert">
          {saving.news}
          {saving.status !== "failed" && close({ type: "dismiss", news: true })}
        </p>
      )}
    </>
  );
}

/** Spreads the confetti evenly, and the same way each time. */
const scatter = (k: number, salt: number) => (k * salt) % 1;

export function Celebration({ winner }: { winner: string }) {
  const colours = Object.values(useContext(Looks)).map((look) => look.fill);
  return (
    <div class="wu-celebration" style={usePaint(winner)} aria-hidden="true">
      {Array.from({ length: 48 }, (_, k) => (
        <i
          style={{
            background: k % 2 ? "var(--wu-fill)" : colours[(k / 2) % colours.length],
            left: `${100 * scatter(k, 0.618)}%`,
            animationDelay: `${0.9 * scatter(k, 0.414)}s`,
            "--wu-drift": `${120 * scatter(k, 0.732) - 60}px`,
            "--wu-spin": `${360 + 720 * scatter(k, 0.302)}deg`,
          }}
        />
      ))}
    </div>
  );
}
