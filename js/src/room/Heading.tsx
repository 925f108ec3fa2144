import type { ComponentChildren } from "preact";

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
