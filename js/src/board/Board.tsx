// The whole board: takes the keys, and chooses the layout.
import { useRef } from "preact/hooks";
import { Looks } from "../components/looks";
import { EarlierList } from "../earlier/EarlierList";
import { catchFocus } from "../input/focus";
import { Learning } from "../lesson/Learning";
import { Presenting } from "../present/Presenting";
import { useFullScreen } from "../present/useFullScreen";
import { Studying } from "../study/Studying";
import type { Connection } from "../transport/connection";
import { useSay } from "../words";
import { arrange } from "./arrangement";
import { useControlsOff } from "./NotLive";
import { useRoom } from "./size";
import { useBoard } from "./useBoard";

export function Board({ connection }: { connection: Connection }) {
  const say = useSay();
  const root = useRef<HTMLDivElement>(null);
  const fit = arrange(useRoom(root), connection.view);
  const live = useBoard(connection, root, fit);
  const [settings, { state }] = [connection.view.settings, live];
  const { earlier } = connection.view;
  const presenting = state.mode === "present";
  const screen = useFullScreen(root, presenting || !!state.lesson);
  useControlsOff(root, connection.notLive);

  function present() {
    void live.act({ type: "mode", mode: "present" });
    screen.enter();
  }

  return (
    <Looks.Provider value={settings.looks}>
      <div
        ref={root}
        class={`wormup ${fit.classes} ${presenting ? "wu-present" : ""} ${live.openRule ? "wu-ruling" : ""}`}
        style={fit.style}
        role="application"
        aria-label={say("Worm Up! board")}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: an application takes the keys itself
        tabIndex={0}
        data-at={state.stamps.moment}
        data-health={connection.health}
        {...(earlier?.files ? {} : live.handlers)}
        onFocusIn={catchFocus}
        // JupyterLab would hand the focus to the cell.
        onMouseDown={(event) => event.stopPropagation()}
      >
        {earlier?.files ? (
          <EarlierList earlier={earlier} act={live.act} />
        ) : state.lesson ? (
          <Learning live={live} lesson={state.lesson} screen={screen} />
        ) : presenting ? (
          <Presenting live={live} screen={screen} />
        ) : (
          <Studying live={live} present={present} />
        )}
      </div>
    </Looks.Provider>
  );
}
