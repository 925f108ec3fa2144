// Drawing marks by hand. Python fixes each to the head or post that it is near.
import { useRef, useState } from "preact/hooks";
import type { Line, Mark, Point, State, Tool } from "../protocol";
import { distance } from "../table/geometry";
import type { Act } from "../transport/connection";

export type Drawing = ReturnType<typeof useDrawing>;

/** A drag shorter than this is a click, in the table's units. */
const CLICK = 0.6;

export function useDrawing(state: State, act: Act) {
  const [tool, setTool] = useState<Tool>("arrow");
  const [shown, setShown] = useState<Line | null>(null);
  const [placed, setLabel] = useState<{ at: Point; text: string; stamp: string } | null>(null);
  const stroke = useRef<Line | null>(null);
  const label = placed?.stamp === state.stamps.moment ? placed : null;

  const set = (line: Line | null) => {
    stroke.current = line;
    setShown(line);
  };
  const meaning = (line: Line) => (tool === "arrow" && distance(...line) < CLICK ? "ring" : tool);

  const sketch: Mark[] = [];
  const kind = shown && meaning(shown);
  if (shown && kind === "arrow") sketch.push({ kind, points: shown, text: "" });
  if (shown && kind === "ring") sketch.push({ kind, points: [shown[1]], text: "" });
  if (label) sketch.push({ kind: "label", points: [label.at], text: label.text || "…" });

  return {
    tool,
    label,
    sketch,
    choose(next: Tool) {
      setTool(next);
      setLabel(null);
    },
    type: (text: string) => setLabel(label && { ...label, text }),
    finishLabel(text: string) {
      if (label && text.trim())
        void act({ type: "mark", tool: "label", points: [label.at, label.at], text: text.trim() });
      setLabel(null);
    },
    press: (point: Point) => set([point, point]),
    move: (point: Point) => stroke.current && set([stroke.current[0], point]),
    cancel: () => set(null),
    release() {
      const points = stroke.current;
      if (!points) return;
      set(null);
      if (tool === "label") setLabel({ at: points[1], text: "", stamp: state.stamps.moment });
      else void act({ type: "mark", tool: meaning(points), points });
    },
  };
}
