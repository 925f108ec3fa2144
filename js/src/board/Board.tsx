// The whole board: takes the keys, and chooses the layout.
import { useRef } from "preact/hooks";
import { Looks } from "../components/looks";
import { catchFocus } from "../input/focus";
import { Learning } from "../lesson/Learning";
import { Presenting, typeSize } from "../present/Presenting";
import { useFullScreen } from "../present/useFullScreen";
import { Studying, sideWidth } from "../study/Studying";
import type { Connection } from "../transport/connection";
import { useControlsOff } from "./NotLive";
import { fitting, useSize } from "./size";
import { useBoard } from "./useBoard";

const PRESENT = window.parent === window ? "wu-present" : "wu-present wu-framed";

export function Board({ connection }: { connection: Connection }) {
  const root = useRef<HTMLDivElement>(null);
  const live = useBoard(connection, root);
  const [settings, { state }] = [connection.view.settings, live];
  const size = useSize(root);
  const presenting = state.mode === "present";
  const screen = useFullScreen(root, presenting || !!state.lesson);
  const fit = fitting(size.width, sideWidth(state, settings), state.seats.length);
  useControlsOff(root, connection.notLive);

  function present() {
    void live.act({ type: "mode", mode: "present" });
    screen.enter();
  }

  return (
    <Looks.Provider value={settings.looks}>
      <div
        ref={root}
        class={`wormup ${presenting ? PRESENT : fit}`}
        style={presenting ? { fontSize: `${typeSize(size)}px` } : undefined}
        role="application"
        aria-label="Worm Up! board"
        // biome-ignore lint/a11y/noNoninteractiveTabindex: an application takes the keys itself
        tabIndex={0}
        data-at={state.stamps.moment}
        data-health={connection.health}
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
