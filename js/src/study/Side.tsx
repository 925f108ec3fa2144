// Beside the table: the panel when it is open, and the note and plots whenever there are any.

import { useRef, useState } from "preact/hooks";
import { StudyNotices } from "../board/Notices";
import type { Live } from "../board/useBoard";
import { useInView } from "../browser/useInView";
import { textButton } from "../components/TextButton";
import { phrase, useSay } from "../words";
import { AdviceTab } from "./AdviceTab";
import { NoteEditor } from "./NoteEditor";
import { Outline } from "./Outline";
import { Reading } from "./Reading";
import { ReviewPanel } from "./ReviewPanel";
import { SetUpForm } from "./SetUpForm";
import { Share } from "./Share";
import { type Pane, Shelf } from "./Shelf";

interface Props {
  live: Live;
  fine: boolean;
  setFine(fine: boolean): void;
  plots: Pane[];
}

const MODES = { play: phrase("Play"), annotate: phrase("Annotate"), setup: phrase("Set up") };

/** Pixels, as in `side.css`: the least for the open panel and for a note, and all that is under a table. */
const [PANEL, NOTE, UNDER] = [260, 110, 360];

export function Side({ live, fine, setFine, plots }: Props) {
  const say = useSay();
  const { connection, act, send, drafts, pointAt, fit } = live;
  const { state } = connection;
  const { settings, note, outline, advice } = connection.view;
  const { editor, mode, prompt } = state;
  const panel = editor?.panel ?? false;
  const [shareOpen, setShareOpen] = useState(false);
  const review = advice?.review;
  const sharing = panel && shareOpen;
  const top = useRef<HTMLDivElement>(null);
  useInView(top, panel && fit.side === "under" && (review ? "review" : "panel"));

  const noted = panel ? note?.html && mode !== "setup" && !sharing && !review : state.annotated;
  const reading = {
    name: say("Note"),
    needs: NOTE,
    body: <Reading key="note" connection={connection} title={panel ? undefined : "before"} />,
  };
  const panes = noted && !fit.noteAbove ? [reading, ...plots] : plots;
  const room = (fit.side === "under" ? UNDER : fit.height) - (panel ? PANEL : 0);

  function body() {
    if (sharing) return <Share connection={connection} />;
    if (advice?.tab) return <AdviceTab tab={advice.tab} act={act} pointAt={pointAt} />;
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
        </Outline>
      )
    );
  }

  return (
    <aside class="wu-side" data-panel={panel}>
      {panel && (
        <div ref={top} class="wu-panel">
          {review && <ReviewPanel review={review} act={act} />}
          {!review && (
            <div class="wu-tabs">
              {(Object.keys(MODES) as (keyof typeof MODES)[]).map((each) => (
                <button
                  type="button"
                  aria-pressed={each === mode && !sharing && !advice?.tab}
                  onClick={() => {
                    setShareOpen(false);
                    void act({ type: "mode", mode: each });
                  }}
                >
                  {say(MODES[each])}
                </button>
              ))}
              <button
                type="button"
                hidden={!!state.run || !settings.canAdvise}
                aria-pressed={!!advice?.tab && !sharing}
                onClick={() => {
                  setShareOpen(false);
                  void act({ type: "mode", mode: "play", advice: true });
                }}
              >
                {say("Advice")}
              </button>
              <button
                type="button"
                hidden={!settings.formats.length}
                aria-pressed={sharing}
                onClick={() => setShareOpen(!sharing)}
              >
                {say("Share")}
              </button>
            </div>
          )}
          {!review && <div class="wu-body">{body()}</div>}
        </div>
      )}
      {fit.side === "beside" && <StudyNotices state={state} act={act} />}
      {note?.replaced && (
        <p class="wu-told wu-replaced">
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
      <Shelf panes={panes} room={room} />
    </aside>
  );
}
