// Each kind of button. The last argument is any more attributes, and they override the usual ones.
import type { ButtonHTMLAttributes, ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { Icon, type IconName } from "./Icon";

type OnClick = (event: MouseEvent) => unknown;
type More = Pick<ButtonHTMLAttributes, "class" | "title" | "hidden" | "key" | `aria-${Aria}`>;
type Aria = "label" | "pressed" | "expanded" | "disabled" | "current";

/** Ignores the second half of a double click, which would press whatever has come in its place. */
export const once = (onClick: () => unknown) => (event: MouseEvent) =>
  event.detail > 1 || onClick();

/** A button with no look of its own, such as a tab or a row of a list. */
export const bareButton = (
  content: ComponentChildren,
  onClick: OnClick,
  { key, ...more }: More = {},
) => (
  <button key={key} type="button" onClick={onClick} {...more}>
    {content}
  </button>
);

/** The usual button. One with other words is another element, so it keeps no trace of a press. */
export const button = (text: string, onClick: () => unknown, more?: More) =>
  bareButton(text, once(onClick), { key: text, class: "wu-button", ...more });

/** The button that a screen leads to. */
export const mainButton = (text: string, onClick: () => unknown, more?: More) =>
  button(text, onClick, { class: "wu-button wu-main", ...more });

/** A button that reads as a link, for use inside a sentence or a list. */
export const textButton = (text: string, onClick: OnClick, more?: More) =>
  bareButton(text, onClick, { class: "wu-link", ...more });

/** A picture, with its name as its tooltip. */
export const iconButton = (name: string, icon: IconName, onClick: OnClick, more?: More) =>
  bareButton(<Icon name={icon} />, onClick, { "aria-label": name, title: name, ...more });

/** The cross in the corner of a notice or a panel. */
export const closeButton = (name: string, onClick: OnClick) =>
  bareButton("×", onClick, { class: "wu-close", "aria-label": name });

interface ConfirmProps {
  text: string;
  /** What it says after the first press. */
  sure: string;
  /** Its accessible name, where `text` is not enough. */
  name?: string;
  onClick(): unknown;
}

/** A button that asks once more before it acts. Moving away from it takes the question back. */
export function ConfirmButton({ text, sure, name, onClick }: ConfirmProps) {
  const [asked, setAsked] = useState(false);
  function press() {
    setAsked(!asked);
    if (asked) onClick();
  }
  return (
    <button
      type="button"
      class={asked ? "wu-button wu-sure" : "wu-button"}
      aria-label={asked ? undefined : name}
      onBlur={() => setAsked(false)}
      onClick={once(press)}
    >
      {asked ? sure : text}
    </button>
  );
}
