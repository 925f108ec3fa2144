// The whole board: takes the keys, and chooses the layout.
import { useRef } from "preact/hooks";
import { Looks } from "../components/looks";
import { EarlierList } from "../earlier/EarlierList";
import { catchFocus } from "../input/focus";
import { LessonLayout } from "../lesson/LessonLayout";
import { PresentLayout } from "../present/PresentLayout";
import { StudyLayout } from "../study/StudyLayout";
import type { Connection } from "../transport/connection";
import { useSay } from "../words";
import { arrange } from "./arrangement";
import { useControlsOff } from "./NotLive";
import { useSpace } from "./size";
import { useBoard } from "./useBoard";
import { useFullScreen } from "./useFullScreen";

export function Board({ connection }: { connection: Connection }) {
  const say = useSay();
  const root = useRef<HTMLDivElement>(null);
  const layout = arrange(useSpace(root), connection.view);
  const live = useBoard(connection, root, layout);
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
        class={`wormup ${layout.classes} ${live.openRule ? "wu-ruling" : ""}`}
        style={layout.style}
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
          <LessonLayout live={live} lesson={state.lesson} screen={screen} />
        ) : presenting ? (
          <PresentLayout live={live} screen={screen} />
        ) : (
          <StudyLayout live={live} present={present} />
        )}
      </div>
    </Looks.Provider>
  );
}
