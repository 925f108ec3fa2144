// The bar's controls in Annotate: the choice of tool, or the box for a label's words.
import { useLayoutEffect, useRef } from "preact/hooks";
import { focusBoard, leavesOnEnter } from "../input/focus";
import type { Drawing } from "../input/useDrawing";
import type { Tool } from "../protocol";
import { phrase, useSay } from "../words";

const TOOLS: Record<Tool, string> = {
  arrow: phrase("Arrow"),
  ring: phrase("Ring"),
  label: phrase("Label"),
  erase: phrase("Rub out"),
};

export function DrawingTools({ drawing }: { drawing: Drawing }) {
  const say = useSay();
  const input = useRef<HTMLInputElement>(null);
  const { label } = drawing;
  useLayoutEffect(() => input.current?.focus({ preventScroll: true }), [label?.at]);
  if (label) {
    return (
      <input
        ref={input}
        class="wu-field"
        aria-label={say("The label's words")}
        placeholder={say("Type the label, then Enter")}
        value={label.text}
        onInput={(event) => drawing.type(event.currentTarget.value)}
        onBlur={(event) => drawing.finishLabel(event.currentTarget.value)}
        onKeyDown={leavesOnEnter("")}
      />
    );
  }
  return (
    <span class="wu-choice">
      {(Object.keys(TOOLS) as Tool[]).map((tool) => (
        <button
          type="button"
          aria-pressed={tool === drawing.tool}
          onClick={({ currentTarget }) => {
            drawing.choose(tool);
            focusBoard(currentTarget);
          }}
        >
          {say(TOOLS[tool])}
        </button>
      ))}
    </span>
  );
}
