// The note at this moment, with the study's title.
import { Prose } from "../components/Prose";
import { Scrolls } from "../components/Scrolls";
import type { Connection } from "../transport/connection";
import { useSay } from "../words";

/** Where room is short the title comes `after` the note, so that a long one hides none of it. */
export function Reading({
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
    <Scrolls kind="wu-reading">
      {title === "before" && state.title && <strong class="wu-title">{state.title}</strong>}
      <Prose html={view.note?.html ?? ""} live={presenting} />
      {!view.note?.html && !presenting && !(title === "after" && state.title) && (
        <p class="wu-unnoted">{say("There is no note at this moment.")}</p>
      )}
      {title === "after" && state.title && <strong class="wu-study-title">{state.title}</strong>}
    </Scrolls>
  );
}
