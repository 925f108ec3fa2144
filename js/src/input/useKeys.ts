// Turns key presses on the board into intents, and keeps them from the notebook.
import { useRef } from "preact/hooks";
import type { Motion } from "../table/motion";
import type { Act, Connection } from "../transport/connection";
import { focusBoard } from "./focus";
import { command, endsPlay, inLesson, isArrow, keepsFromNotebook, walks } from "./keys";
import type { Swinging } from "./useSwing";

interface Setting {
  connection: Connection;
  swinging: Swinging;
  motion: Motion;
  act: Act;
  tableKeys: { current(event: KeyboardEvent): boolean };
  turned: boolean;
}

export function useKeys(
  { connection, swinging, motion, act, tableKeys, turned }: Setting,
  onEscape: () => void,
) {
  const pressedIn = useRef("");
  return (event: KeyboardEvent) => {
    const { target, key } = event;
    if (target instanceof Element && target.matches("textarea, input, select, .wu-theirs *")) {
      // Shift+Enter would run the cell again under the writer's hands. Saving is harmless.
      if (!((event.ctrlKey || event.metaKey) && key === "s")) event.stopPropagation();
      return;
    }
    if (!keepsFromNotebook(event)) return;
    event.stopPropagation();
    const pressable = target instanceof HTMLButtonElement || target instanceof HTMLAnchorElement;
    if (pressable && (key === "Enter" || key === " ")) return;
    const reading = target instanceof Element && target.matches(".wu-scrolls:focus-visible");
    if (reading && (isArrow(key) || key === " ")) return;
    if (connection.notLive && key !== "Escape") return;
    event.preventDefault();
    // Only a plain Backspace means Undo.
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const board = event.currentTarget as HTMLElement;
    if (tableKeys.current(event)) return focusBoard(board);
    const { stamps, prompt, lesson } = connection.state;
    const { turn } = stamps;
    // A held arrow keeps steering, but never into the next player's turn.
    if (event.repeat && !walks(key) && !(isArrow(key) && pressedIn.current === turn)) return;
    pressedIn.current = turn;
    if (endsPlay(prompt) && motion.moving && key === "Enter") return;
    const own = lesson ? inLesson(event, prompt, lesson) : undefined;
    const asked =
      own === undefined ? command(event, prompt, swinging.inHand() !== null, turned) : own;
    if (!asked) return;
    focusBoard(board);
    if ("send" in asked) void act(asked.send);
    else if ("pickUp" in asked) swinging.pickUp(asked.pickUp);
    else if ("nudge" in asked) swinging.nudge(asked.nudge, asked.by);
    else if ("swing" in asked) void swinging.drop();
    else {
      swinging.putBack();
      onEscape();
    }
  };
}
