import { useLayoutEffect, useRef } from "preact/hooks";
import { focusBoard, leavesOnEnter } from "../input/focus";
import type { Drawing } from "../input/useDrawing";
import type { Tool } from "../protocol";

const TOOLS: Record<Tool, string> = {
  arrow: "Arrow",
  ring: "Ring",
  label: "Label",
  erase: "Rub out",
};

export function DrawingTools({ drawing }: { drawing: Drawing }) {
  const input = useRef<HTMLInputElement>(null);
  const { label } = drawing;
  useLayoutEffect(() => input.current?.focus({ preventScroll: true }), [label?.at]);
  if (label) {
    return (
      <input
        ref={input}
        class="wu-field"
        aria-label="The label's words"
        placeholder="Type the label, then Enter"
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
          {TOOLS[tool]}
        </button>
      ))}
    </span>
  );
}
