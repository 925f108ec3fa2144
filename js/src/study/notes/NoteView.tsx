// The note at this moment, with the study's title.
import { Prose } from "../../components/Prose";
import { ScrollBox } from "../../components/ScrollBox";
import type { Connection } from "../../transport/connection";
import { useSay } from "../../words";

/** Where room is short the title comes `after` the note, so that a long one hides none of it. */
export function NoteView({
  connection,
  title,
}: {
  connection: Connection;
  title?: "before" | "after";
}) {
  const say = useSay();
  const { state, view } = connection;
  const presenting = state.mode === "present";
  return (
    <ScrollBox kind="wu-reading">
      {title === "before" && state.title && <strong class="wu-title">{state.title}</strong>}
      <Prose html={view.note?.html ?? ""} live={presenting} />
      {!view.note?.html && !presenting && !(title === "after" && state.title) && (
        <p class="wu-unnoted">{say("There is no note at this moment.")}</p>
      )}
      {title === "after" && state.title && <strong class="wu-study-title">{state.title}</strong>}
    </ScrollBox>
  );
}
