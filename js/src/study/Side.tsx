// Beside the table: the panel when it is open, and the note and plots whenever there are any.

import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { StudyNotices } from "../board/Notices";
import { Prose } from "../components/Prose";
import { Scrolls } from "../components/Scrolls";
import { textButton } from "../components/TextButton";
import type { ChoiceChance } from "../protocol";
import type { Act, Connection } from "../transport/connection";
import { AdviceTab } from "./AdviceTab";
import type { Drafts } from "./drafts";
import { NoteEditor } from "./NoteEditor";
import { Outline } from "./Outline";
import { ReviewPanel } from "./ReviewPanel";
import { SetUpForm } from "./SetUpForm";
import { Share } from "./Share";

interface Props {
  connection: Connection;
  act: Act;
  send: Act;
  drafts: Drafts;
  fine: boolean;
  setFine(fine: boolean): void;
  pointAt(choice: ChoiceChance | null): void;
  width: number;
  children: ComponentChildren;
}

const MODES = { play: "Play", annotate: "Annotate", setup: "Set up" };

export function Side(props: Props) {
  const { connection, act, send, drafts, fine, setFine, pointAt, width, children } = props;
  const { state } = connection;
  const { settings, note, outline, advice } = connection.view;
  const { editor, mode, prompt } = state;
  const panel = editor?.panel ?? false;
  const [shareOpen, setShareOpen] = useState(false);
  const review = advice?.review;
  const sharing = panel && shareOpen;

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
            <input type="checkbox" checked={fine} onChange={() => setFine(!fine)} /> Step one
            segment at a time
          </label>
        </Outline>
      )
    );
  }

  return (
    <aside
      class="wu-side"
      style={{ "--wu-side": `${width}px` }}
      data-panel={panel}
      data-mode={mode}
    >
      {review && <ReviewPanel review={review} act={act} />}
      {panel && !review && (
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
              {MODES[each]}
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
            Advice
          </button>
          <button
            type="button"
            hidden={!settings.canShare}
            aria-pressed={sharing}
            onClick={() => setShareOpen(!sharing)}
          >
            Share
          </button>
        </div>
      )}
      {panel && !review && <div class="wu-body">{body()}</div>}
      <StudyNotices state={state} act={act} />
      {note?.replaced && (
        <p class="wu-told wu-replaced">
          A cell has replaced these words: <q>{note.replaced}</q>{" "}
          {textButton("Add them back", () =>
            act({ type: "replaced", node: state.node, keep: true }),
          )}
          {textButton("Forget them", () =>
            act({ type: "replaced", node: state.node, keep: false }),
          )}
        </p>
      )}
      {editor?.differs && (
        <p class="wu-differs">
          {editor.differs} {editor.dashed && <small>The other line is dashed.</small>}{" "}
          {advice?.change && <span class="wu-change">{advice.change}</span>}
          {textButton("Stop comparing", () => act({ type: "compare", node: null }))}
        </p>
      )}
      {(!panel || (note?.html && mode !== "setup" && !sharing && !review)) && (
        <Scrolls kind="wu-reading">
          {!panel && state.title && <strong class="wu-title">{state.title}</strong>}
          {note?.html ? <Prose html={note.html} /> : <p class="wu-unnoted">{state.said.text}</p>}
        </Scrolls>
      )}
      {children}
    </aside>
  );
}
