// Beside the table: the panel when it is open, and the note and plots whenever there are any.

import { useRef, useState } from "preact/hooks";
import { LessonTab } from "../authoring/LessonTab";
import { hasLessonTab } from "../board/arrangement";
import { StudyNotices } from "../board/Notices";
import type { LiveBoard } from "../board/useBoard";
import { useInView } from "../browser/useInView";
import { bareButton, textButton } from "../components/buttons";
import { phrase, useSay } from "../words";
import { AdviceTab } from "./AdviceTab";
import { NoteEditor } from "./notes/NoteEditor";
import { NoteView } from "./notes/NoteView";
import { Outline } from "./Outline";
import { type Pane, Panes } from "./Panes";
import { ReviewPanel } from "./ReviewPanel";
import { SetUpForm } from "./SetUpForm";
import { Share } from "./Share";

interface Props {
  live: LiveBoard;
  fine: boolean;
  setFine(fine: boolean): void;
  plots: Pane[];
}

const MODES = { play: phrase("Play"), annotate: phrase("Annotate"), setup: phrase("Set up") };

/** Pixels, as in `side.css`: the least for the open panel and for a note, and all that is under a table. */
const [PANEL, NOTE, UNDER] = [260, 110, 360];

export function SidePanel({ live, fine, setFine, plots }: Props) {
  const say = useSay();
  const { connection, act, send, drafts, pointAt, layout } = live;
  const { state } = connection;
  const { settings, note, outline, advice, authoring } = connection.view;
  const { editor, mode, prompt } = state;
  const panel = editor?.panel ?? false;
  const [shareOpen, setShareOpen] = useState(false);
  const review = advice?.review;
  // A table that is being set up stays in hand while it is advised on.
  const adviceMode = mode === "setup" ? mode : "play";
  const sharing = panel && shareOpen;
  const top = useRef<HTMLDivElement>(null);
  useInView(top, panel && layout.side === "under" && (review ? "review" : "panel"));

  const noted = panel
    ? note?.html && mode !== "setup" && !sharing && !review && !authoring
    : state.annotated;
  const reading = {
    name: say("Note"),
    needs: NOTE,
    body: <NoteView key="note" connection={connection} title={panel ? undefined : "before"} />,
  };
  const panes = noted && !layout.noteAbove ? [reading, ...plots] : plots;
  const height = (layout.side === "under" ? UNDER : layout.height) - (panel ? PANEL : 0);

  function tabs() {
    const shown = sharing ? "share" : authoring ? "lesson" : advice?.tab ? "advice" : mode;
    const tab = (name: string, text: string, onClick: () => unknown) =>
      bareButton(text, onClick, { "aria-pressed": name === shown });
    function enter(mode: keyof typeof MODES, advice?: true) {
      setShareOpen(false);
      void act({ type: "mode", mode, advice });
    }
    return (
      <div class="wu-tabs">
        {(Object.keys(MODES) as (keyof typeof MODES)[]).map((each) =>
          tab(each, say(MODES[each]), () => enter(each)),
        )}
        {!state.run &&
          settings.canAdvise &&
          tab("advice", say("Advice"), () => enter(adviceMode, true))}
        {hasLessonTab(connection.view) &&
          tab("lesson", say("Lesson"), () => {
            setShareOpen(false);
            void act({ type: "lesson-tab" });
          })}
        {settings.formats.length > 0 && tab("share", say("Share"), () => setShareOpen(!sharing))}
      </div>
    );
  }

  function body() {
    if (sharing) return <Share connection={connection} />;
    if (authoring) return <LessonTab live={live} tab={authoring} />;
    if (advice?.tab)
      return (
        <AdviceTab tab={advice.tab} mode={adviceMode} inFlux={live.inFlux} {...{ act, pointAt }} />
      );
    if (prompt.kind === "setup")
      return <SetUpForm form={prompt.form} dice={!state.run} send={send} />;
    if (mode === "annotate")
      return (
        <NoteEditor
          key={state.node}
          {...{ state, drafts }}
          source={note?.source ?? ""}
          health={connection.health}
        />
      );
    return (
      outline &&
      editor && (
        <Outline outline={outline} state={state} editor={editor} act={act}>
          <label class="wu-tip" hidden={!!state.run || outline.rounds.length < 2}>
            <input type="checkbox" checked={fine} onChange={() => setFine(!fine)} />{" "}
            {say("Step one segment at a time")}
          </label>
          {settings.canAuthor &&
            !state.run &&
            textButton(say("Make a task"), () => act({ type: "make-task" }))}
        </Outline>
      )
    );
  }

  return (
    <aside class="wu-side" data-panel={panel}>
      {panel && (
        <div ref={top} class="wu-panel">
          {review && <ReviewPanel review={review} act={act} />}
          {!review && tabs()}
          {!review && <div class="wu-body">{body()}</div>}
        </div>
      )}
      {layout.side === "beside" && <StudyNotices state={state} act={act} />}
      {note?.replaced && (
        <p class="wu-told">
          {say("A cell has replaced these words:")} <q>{note.replaced}</q>{" "}
          {textButton(say("Add them back"), () =>
            act({ type: "replaced", node: state.node, keep: true }),
          )}
          {textButton(say("Forget them"), () =>
            act({ type: "replaced", node: state.node, keep: false }),
          )}
        </p>
      )}
      {editor?.differs && (
        <p class="wu-differs">
          {editor.differs} {editor.dashed && <small>{say("The other branch is dashed.")}</small>}{" "}
          {advice?.change && <span class="wu-change">{advice.change}</span>}
          {textButton(say("Stop comparing"), () => act({ type: "compare", node: null }))}
        </p>
      )}
      <Panes panes={panes} height={height} />
    </aside>
  );
}
