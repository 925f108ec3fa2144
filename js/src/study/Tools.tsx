// Under the table: stepping through the game, the way into the panel, and whether work is saved.

import type { LiveBoard } from "../board/useBoard";
import { iconButton, textButton } from "../components/buttons";
import { HomeButton } from "../components/home";
import { Icon, type IconName } from "../components/Icon";
import { EarlierLink } from "../earlier/Offer";
import type { Editor, Way } from "../protocol";
import { useSay } from "../words";

interface Props {
  live: LiveBoard;
  editor: Editor;
  /** Whether a step is one segment, as it is with Shift. */
  fine: boolean;
  present(): void;
}

export function Tools({ live, editor, fine, present }: Props) {
  const say = useSay();
  const { connection, drafts, replaying, replay, act } = live;
  const { ahead } = live.state;
  // Python does the saving, so what is done on the board has to be reaching it.
  const saves = connection.health === "well" && !drafts.stuck.length;
  const { behind, panel, saving } = editor;
  const step = (way: Way, name: string, title: string, icon: IconName, can: boolean) =>
    iconButton(name, icon, (event) => act({ type: "walk", way, fine: fine || event.shiftKey }), {
      title,
      "aria-disabled": !can,
    });
  const replayName = replaying ? say("Stop the replay") : say("Replay");
  return (
    <div class="wu-tools">
      <HomeButton kind="wu-study" />
      {(behind || ahead) && (
        <span class="wu-steps">
          {step("first", say("First"), say("First (Home)"), "first", behind)}
          {step(
            "back",
            say("Back"),
            say("Back (Page Up; with Shift, one segment)"),
            "left",
            behind,
          )}
          {iconButton(replayName, replaying ? "pause" : "play", replay, { class: "wu-replay" })}
          {step(
            "forward",
            say("Forward"),
            say("Forward (Page Down; with Shift, one segment)"),
            "right",
            ahead,
          )}
          {step("last", say("Last"), say("Last (End)"), "last", ahead)}
        </span>
      )}
      <button
        type="button"
        class="wu-study"
        aria-expanded={panel}
        title={say("The moves, what-ifs, notes and sharing")}
        onClick={() => act({ type: "panel", open: !panel })}
      >
        <Icon name="panel" />
        <span>{say("Study")}</span>
      </button>
      <button
        type="button"
        class="wu-study wu-present"
        title={say("Full screen, for a class")}
        onClick={present}
      >
        <Icon name="projector" />
        <span>{say("Present")}</span>
      </button>
      {connection.view.settings.hasPuzzles && !live.state.run && (
        <button type="button" class="wu-study" onClick={() => act({ type: "puzzles" })}>
          <Icon name="puzzle" />
          <span>{say("Puzzles")}</span>
        </button>
      )}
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
      {connection.view.earlier && (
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
