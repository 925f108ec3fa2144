// The note and the plots beside the table: one above another if each has room, or else in tabs.
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";

export interface Pane {
  name: string;
  /** The least height at which it can be read, in pixels. */
  needs: number;
  body: ComponentChildren;
}

export function Panes({ panes, height }: { panes: Pane[]; height: number }) {
  const [chosen, choose] = useState({ name: "", place: 0 });
  const fits = panes.length < 2 || panes.reduce((sum, { needs }) => sum + needs, 0) <= height;
  // A pane's place changes as others come and go, and its name changes with the language.
  const open = panes.find(({ name }) => name === chosen.name) ?? panes[chosen.place] ?? panes[0];
  return (
    <>
      {!fits && (
        <div class="wu-tabs wu-pane-tabs">
          {panes.map((pane, place) => (
            <button
              type="button"
              aria-pressed={pane === open}
              onClick={() => choose({ name: pane.name, place })}
            >
              {pane.name}
            </button>
          ))}
        </div>
      )}
      {panes.filter((pane) => fits || pane === open).map(({ body }) => body)}
    </>
  );
}
