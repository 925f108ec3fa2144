// The tooltip that says which key presses a button. A keyboard has its own language's names.
import { phrase, type Say } from "../words";

const NAMED: Record<string, string> = {
  Enter: phrase("Key: Enter"),
  Escape: phrase("Key: Esc"),
  " ": phrase("Key: Space"),
};

/** `key` is as a keyboard event gives it. */
export const keyTip = (say: Say, key: string | number) =>
  say(NAMED[key] ?? phrase("Key: {key}"), { key });
