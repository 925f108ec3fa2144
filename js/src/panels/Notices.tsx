// What appears over the table only when it is needed.

import type { ComponentChildren } from "preact";
import { useContext } from "preact/hooks";
import type { Health } from "../link";
import { Looks, usePaint } from "../looks";
import type { Act, Intent, State } from "../state";
import { textButton } from "./TextButton";

const ADVICE: Record<Exclude<Health, "well">, [string, string]> = {
  busy: [
    "Python is busy.",
    "Your move will be played when the running cell ends. To stop that cell, use Kernel ▸ Interrupt Kernel.",
  ],
  unreachable: [
    "Jupyter cannot be reached.",
    "Check that it is still running. The board carries on when it is back.",
  ],
  restarted: [
    "The kernel was restarted.",
    "Run the cells again. A board that is kept in a file has lost nothing.",
  ],
  dead: ["The kernel has stopped.", "Use Kernel ▸ Restart Kernel, then run this cell again."],
};

export const KernelNotice = ({ health }: { health: Health }) =>
  health === "well" ? null : (
    <p class="wu-notice wu-kernel" role="alert">
      <strong>{ADVICE[health][0]}</strong> {ADVICE[health][1]}
    </p>
  );

export const Refusal = ({ text, chip }: { text: string; chip: ComponentChildren }) => (
  <p class="wu-notice wu-refusal" role="alert">
    {text} {chip}
  </p>
);

/** What the study has to say: why a replay stopped, a deletion, and news of its file. */
export function StudyNotices({ state: { notice, saving }, act }: { state: State; act: Act }) {
  const link = (text: string, intent: Intent) => textButton(text, () => act(intent));
  const close = (news: boolean) => (
    <button
      type="button"
      class="wu-close"
      aria-label="Dismiss"
      onClick={() => act({ type: "dismiss", news })}
    >
      ×
    </button>
  );
  return (
    <>
      {notice && (
        <p class="wu-notice wu-told" role="status">
          {notice.text}{" "}
          {notice.compare !== null &&
            link("Compare with how it went", { type: "compare", node: notice.compare })}
          {notice.undelete && link("Bring it back", { type: "undelete" })}
          {close(false)}
        </p>
      )}
      {saving.news && (
        <p class="wu-notice wu-told wu-file-news" role="alert">
          {saving.news}
          {saving.status !== "failed" && close(true)}
        </p>
      )}
    </>
  );
}

/** Spreads the confetti evenly, and the same way each time. */
const scatter = (k: number, salt: number) => (k * salt) % 1;

export function Celebration({ winner, text }: { winner: string; text?: string }) {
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
      {text && <strong>★ {text}</strong>}
    </div>
  );
}
