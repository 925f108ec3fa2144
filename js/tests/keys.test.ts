import { expect, test } from "vitest";
import { command, keepsFromNotebook } from "../src/input/keys";

test.each([
  [{ key: "x" }, true],
  [{ key: "d" }, true],
  [{ key: "ArrowLeft", shiftKey: true }, true],
  [{ key: "Enter" }, true],
  [{ key: "Enter", shiftKey: true }, false],
  [{ key: "s", ctrlKey: true }, false],
  [{ key: "Delete" }, true],
  [{ key: "Backspace", metaKey: true }, true],
  [{ key: "Backspace", ctrlKey: true }, true],
  [{ key: "Tab" }, false],
])("%o is kept from the notebook: %s", (press, kept) =>
  expect(keepsFromNotebook(press)).toBe(kept),
);

test.each([
  ["bid", "x", false, { send: { type: "bid", face: "X" } }],
  ["take", "5", false, { send: { type: "take", face: 5 } }],
  ["take", "x", false, null],
  ["move", "ArrowUp", false, { send: { type: "step", heading: 90 } }],
  ["move", "4", false, null],
  ["pivot", "b", false, { pickUp: "B" }],
  ["pivot", "Enter", false, { send: { type: "pass" } }],
  ["pivot", "Enter", true, { swing: "drop" }],
  ["over", "u", false, { send: { type: "undo" } }],
])("at a %s, %s", (kind, key, postInHand, meaning) => {
  expect(command({ key }, { kind }, postInHand)).toEqual(meaning);
});
