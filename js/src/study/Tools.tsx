// Under the table: stepping through the game, the way into the panel, and whether work is saved.
import { Icon } from "../components/Icon";
import { textButton } from "../components/TextButton";
import { EarlierLink } from "../earlier/Offer";
import type { Editor, State, Way } from "../protocol";
import type { Act } from "../transport/connection";
import { useSay } from "../words";

interface Props {
  state: State;
  editor: Editor;
  replaying: boolean;
  /** Whether a step is one segment, as it is with Shift. */
  fine: boolean;
  /** Whether what is done on the board is reaching Python, which does the saving. */
  saves: boolean;
  hasEarlier: boolean;
  replay(): void;
  present(): void;
  act: Act;
}

export function Tools({
  state: { ahead },
  editor,
  replaying,
  fine,
  saves,
  hasEarlier,
  replay,
  present,
  act,
}: Props) {
  const say = useSay();
  const { behind, panel, saving } = editor;
  const step = (way: Way, name: string, tip: string, d: string, can: boolean) => (
    <button
      type="button"
      aria-label={name}
      title={tip}
      aria-disabled={!can}
      onClick={(event) => act({ type: "walk", way, fine: fine || event.shiftKey })}
    >
      <Icon d={d} />
    </button>
  );
  const replayName = replaying ? say("Stop the replay") : say("Replay");
  return (
    <div class="wu-tools">
      {(behind || ahead) && (
        <span class="wu-steps">
          {step("first", say("First"), say("First (Home)"), "M4 4v8M12 4L8 8l4 4", behind)}
          {step(
            "back",
            say("Back"),
            say("Back (Page Up; with Shift, one segment)"),
            "M10 4L6 8l4 4",
            behind,
          )}
          <button
            type="button"
            class="wu-replay"
            aria-label={replayName}
            title={replayName}
            onClick={replay}
          >
            <Icon d={replaying ? "M5 4v8h1V4zM10 4v8h1V4z" : "M5.5 4v8l6.5-4z"} />
          </button>
          {step(
            "forward",
            say("Forward"),
            say("Forward (Page Down; with Shift, one segment)"),
            "M6 4l4 4-4 4",
            ahead,
          )}
          {step("last", say("Last"), say("Last (End)"), "M12 4v8M4 4l4 4-4 4", ahead)}
        </span>
      )}
      <button
        type="button"
        class="wu-study"
        aria-expanded={panel}
        title={say("The moves, what-ifs, notes and sharing")}
        onClick={() => act({ type: "panel", open: !panel })}
      >
        <Icon d="M2.5 3.5h11v9h-11zM9.5 3.5v9" />
        <span>{say("Study")}</span>
      </button>
      <button
        type="button"
        class="wu-study"
        title={say("Full screen, for a class")}
        onClick={present}
      >
        <Icon d="M2.5 3h11v7.5h-11zM8 10.5v3M5.5 13.5h5" />
        <span>{say("Present")}</span>
      </button>
      {saving.status === "kept" && !saves && (
        <span
          class="wu-saving wu-unsaved"
          title={saving.file && say("Changes are not reaching {file}", { file: saving.file })}
        >
          {say("Not saving")}
        </span>
      )}
      {saving.status === "kept" && saves && (
        <span
          class="wu-saving"
          title={
            saving.file
              ? say("Saved after every change, in {file}", { file: saving.file })
              : say("Kept on this computer after every change")
          }
        >
          ✓ {saving.file || say("Kept")}
        </span>
      )}
      {hasEarlier && (
        <span class="wu-earlier-link">
          <EarlierLink act={act} />
        </span>
      )}
      {(saving.status === "unsaved" || saving.status === "failed") && (
        <span class="wu-saving wu-unsaved">
          {say("Not saved")}{" "}
          {textButton(saving.status === "failed" ? say("Save a copy") : say("Save"), () =>
            act({ type: "save" }),
          )}
        </span>
      )}
    </div>
  );
}
