import type { ComponentChildren } from "preact";
import { useSay } from "../words";
import { closeButton } from "./buttons";

interface Props {
  /** Its classes, which `notices.css` has. */
  kind?: string;
  /** Whether a screen reader should break off to say it. */
  urgent?: boolean;
  /** With this, it has a cross that puts it away. */
  dismiss?: (() => unknown) | false;
  children: ComponentChildren;
}

/** A line that appears only when there is something to say. */
export function Notice({ kind, urgent, dismiss, children }: Props) {
  const say = useSay();
  return (
    <p class={kind} role={urgent ? "alert" : "status"}>
      {children}
      {dismiss && closeButton(say("Dismiss"), dismiss)}
    </p>
  );
}

/** Why something was not done. */
export const Refusal = ({ children }: Pick<Props, "children">) => (
  <Notice kind="wu-refusal" urgent>
    {children}
  </Notice>
);
