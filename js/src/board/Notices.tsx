// What appears under the table only when it is needed.

import { textButton } from "../components/buttons";
import { Notice } from "../components/Notice";
import { CarryOn } from "../earlier/Offer";
import type { Intent, State } from "../protocol";
import type { Health } from "../transport/baseConnection";
import type { Act, Connection } from "../transport/connection";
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
    <Notice kind="wu-kernel" urgent>
      <strong>{say(advice[0])}</strong> {say(advice[1])}
    </Notice>
  );
}

/** What the study has to say: why a replay stopped, a deletion, and news of its file. */
export function StudyNotices({ state: { editor }, act }: { state: State; act: Act }) {
  const say = useSay();
  if (!editor) return null;
  const { notices, saving } = editor;
  const link = (text: string, intent: Intent) => textButton(text, () => act(intent));

  return (
    <>
      {notices.map(({ text, action, dismiss }) =>
        action?.intent.type === "carry-on" ? (
          <CarryOn accept={() => act(action.intent)} decline={() => act(dismiss)}>
            {text}
          </CarryOn>
        ) : (
          <Notice kind="wu-told" dismiss={() => act(dismiss)}>
            {text} {action && link(action.label, action.intent)}
          </Notice>
        ),
      )}
      {saving.copy && (
        <Notice kind="wu-told">
          {saving.copy} {link(say("Add it to this study"), { type: "copy", keep: true })}
          {link(say("Leave it"), { type: "copy", keep: false })}
        </Notice>
      )}
      {saving.news && (
        <Notice
          kind="wu-told"
          urgent
          dismiss={saving.status !== "failed" && (() => act({ type: "dismiss", news: true }))}
        >
          {saving.news}
        </Notice>
      )}
    </>
  );
}
