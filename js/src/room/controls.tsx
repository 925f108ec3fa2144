// The small controls that the teacher's screens share.
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";

/** A button that asks once more before it acts. */
export function Careful(props: { text: string; sure: string; name?: string; onClick(): unknown }) {
  const [asked, setAsked] = useState(false);
  return (
    <button
      type="button"
      class={asked ? "wu-button wu-sure" : "wu-button"}
      aria-label={asked ? undefined : props.name}
      onBlur={() => setAsked(false)}
      onClick={({ detail }) => {
        if (detail > 1) return;
        setAsked(!asked);
        if (asked) props.onClick();
      }}
    >
      {asked ? props.sure : props.text}
    </button>
  );
}

/** The row at the top of a screen: what it is, how it stands, and what can be done. */
export const Heading = (props: {
  title: string;
  status?: string;
  children?: ComponentChildren;
}) => (
  <div class="wu-heading">
    <p>
      <strong>{props.title}</strong> <span role="status">{props.status}</span>
    </p>
    {props.children}
  </div>
);
