// The whole board: takes the keys, and chooses the layout.
import { useRef } from "preact/hooks";
import { catchFocus } from "./focus";
import { Learning } from "./lesson/Learning";
import type { Link } from "./link";
import { Looks } from "./looks";
import type { Model } from "./model";
import { useControlsOff } from "./panels/NotLive";
import { Presenting, typeSize } from "./present/Presenting";
import { useFullScreen } from "./present/useFullScreen";
import { fitting, useSize } from "./size";
import { Studying, sideWidth } from "./study/Studying";
import { useBoard } from "./useBoard";

const PRESENT = window.parent === window ? "wu-present" : "wu-present wu-framed";

export function Board({ model, link }: { model: Model; link: Link }) {
  const root = useRef<HTMLDivElement>(null);
  const live = useBoard(model, link, root);
  const [fixed, { state }] = [model.get("_fixed"), live];
  const size = useSize(root);
  const presenting = state.mode === "present";
  const screen = useFullScreen(root, presenting || !!state.lesson);
  const fit = fitting(size.width, sideWidth(state, fixed), state.seats.length);
  useControlsOff(root, link.notLive);

  function present() {
    void live.act({ type: "mode", mode: "present" });
    screen.enter();
  }

  return (
    <Looks.Provider value={fixed.looks}>
      <div
        ref={root}
        class={`wormup ${presenting ? PRESENT : fit}`}
        style={presenting ? { fontSize: `${typeSize(size)}px` } : undefined}
        role="application"
        aria-label="Worm Up! board"
        // biome-ignore lint/a11y/noNoninteractiveTabindex: an application takes the keys itself
        tabIndex={0}
        data-at={state.at}
        data-health={link.health}
        onKeyDown={live.onKeyDown}
        onFocusIn={catchFocus}
        // JupyterLab would hand the focus to the cell.
        onMouseDown={(event) => event.stopPropagation()}
      >
        {state.lesson ? (
          <Learning live={live} lesson={state.lesson} screen={screen} size={size} />
        ) : presenting ? (
          <Presenting live={live} type={typeSize(size)} screen={screen} />
        ) : (
          <Studying live={live} present={present} />
        )}
      </div>
    </Looks.Provider>
  );
}
