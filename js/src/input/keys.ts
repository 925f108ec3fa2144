// What each key means at this moment.
import type { Face, LessonView, Post, Prompt, Way } from "../protocol";
import type { IntentRequest } from "../transport/connection";

type Command =
  | { send: IntentRequest }
  | { pickUp: Post }
  | { nudge: number; by: number }
  | { swing: "drop" }
  | { escape: true };

type Press = Pick<KeyboardEvent, "key" | "shiftKey" | "ctrlKey" | "metaKey" | "altKey">;

const HEADINGS: Record<string, number> = {
  ArrowRight: 0,
  ArrowUp: 90,
  ArrowLeft: 180,
  ArrowDown: 270,
};

const WAYS: Record<string, Way> = {
  Home: "first",
  PageUp: "back",
  PageDown: "forward",
  End: "last",
};

const TURNED: Record<string, string> = {
  ArrowUp: "ArrowRight",
  ArrowLeft: "ArrowUp",
  ArrowDown: "ArrowLeft",
  ArrowRight: "ArrowDown",
};

/** An arrow means its own way on the screen, so on a turned table it stands for another. */
export const onTable = (key: string, turned: boolean) => (turned && TURNED[key]) || key;

export const headingOf = (key: string) => HEADINGS[key];

export const isArrow = (key: string) => key in HEADINGS;
export const walks = (key: string) => key in WAYS;

/** In VS Code, Delete and Cmd+Backspace remove the cell. */
export const deletes = (key: string) => key === "Delete" || key === "Backspace";

/**
 * Whether the board keeps a key from the notebook. It keeps every plain character, used or not:
 * to a notebook "x" is cut, and "dd" is delete. Ctrl+S and Shift+Enter go through.
 */
export function keepsFromNotebook({ key, shiftKey, ctrlKey, metaKey, altKey }: Press) {
  if (deletes(key)) return true;
  if (ctrlKey || metaKey || altKey) return false;
  if (key === "Enter") return !shiftKey;
  return key.length === 1 || isArrow(key) || walks(key) || key === "Escape";
}

/** An ending waits for the worms to get there, and must not be dismissed before it is seen. */
export const endsPlay = ({ kind }: Prompt) =>
  kind === "over" || kind === "ended" || kind === "verdict";

export const choosing = (type: "bid" | "take", face: Face): IntentRequest =>
  type === "bid" ? { type, face } : { type, face };

const upper = ({ key }: Press) => (key.length === 1 ? key.toUpperCase() : key);

/** A lesson's own keys. Undefined leaves a key to `command`. */
export function inLesson(
  press: Press,
  prompt: Prompt,
  lesson: LessonView,
): Command | null | undefined {
  const key = upper(press);
  const by = { PageUp: -1, PageDown: 1 }[key];
  if (by) return { send: { type: "task", number: lesson.number + by } };
  if (lesson.listing) return key === "Escape" ? { send: { type: "chapters", open: false } } : null;
  if (key === "H") return { send: { type: "hint" } };
  if (prompt.kind === "ask") {
    const choice = prompt.choices.findIndex((each) => each.key === key);
    if (choice >= 0) return { send: { type: "pick", choice } };
    if (key === "Enter") return { send: { type: "check" } };
  }
  if (prompt.kind === "page" && key === "Enter") return { send: { type: "next" } };
  if (prompt.kind === "verdict" && key === "Enter") {
    return { send: { type: prompt.tone === "right" ? "next" : "retry" } };
  }
  const barred = prompt.kind === "move" && prompt.steer && key === "Enter";
  const whatIf = prompt.kind !== "pivot" && (key === "A" || key === "B");
  return walks(key) || barred || whatIf ? null : undefined;
}

export function command(
  press: Press,
  prompt: Prompt,
  postInHand: boolean,
  turned = false,
): Command | null {
  const key = onTable(upper(press), turned);
  const heading = HEADINGS[key];
  const enter = key === "Enter";
  const way = WAYS[key];
  if (way) return { send: { type: "walk", way, fine: press.shiftKey } };
  if (prompt.kind === "preview") {
    return enter || key === "Escape" ? { send: { type: "leave-preview", keep: enter } } : null;
  }
  if (key === "Escape") return { escape: true };
  if (prompt.kind === "annotate") return null;
  if (prompt.kind === "setup") return enter ? { send: { type: "leave-set-up", keep: true } } : null;
  if (prompt.kind === "arcade") return null;
  if (key === "U" || key === "Backspace") return { send: { type: "undo" } };
  if (key === "A" || key === "B") return { pickUp: key };
  if (heading !== undefined && (postInHand || prompt.kind === "pivot")) {
    return { nudge: heading, by: press.shiftKey ? 1 : 5 };
  }
  if (enter && postInHand) return { swing: "drop" };
  switch (prompt.kind) {
    case "bid":
    case "take":
      if (prompt.kind === "take" && prompt.staged && (enter || key === " ")) {
        return { send: { type: "stage" } };
      }
      // Any digit is sent, so that Python can say why it is not allowed.
      if (/^\d$/.test(key)) return { send: choosing(prompt.kind, Number(key)) };
      return key === "X" && prompt.kind === "bid" ? { send: { type: "bid", face: "X" } } : null;
    case "move":
      if (heading !== undefined) return { send: { type: "step", heading } };
      if (key === "R") return { send: { type: "reverse" } };
      if (key === "P") return { send: { type: "pass" } };
      return enter ? { send: { type: "move" } } : null;
    case "pivot":
      return enter || key === "P" ? { send: { type: "pass" } } : null;
    case "bot":
      return enter && prompt.alone ? { send: { type: "pause" } } : null;
    case "paused":
      return enter ? { send: { type: "resume" } } : null;
    case "over":
      return enter ? { send: { type: prompt.nextRival ? "next-step" : "again" } } : null;
    case "stage":
      return enter || key === " " ? { send: { type: "stage" } } : null;
    case "ended":
      return enter ? { send: { type: prompt.next ? "next-course" : "again" } } : null;
    case "wait":
    case "ask":
    case "number":
    case "page":
    case "verdict":
      return null;
  }
}
