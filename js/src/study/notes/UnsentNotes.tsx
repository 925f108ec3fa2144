// Typed words that Python does not have, shown where no note box shows them.

import { useState } from "preact/hooks";
import type { LiveBoard } from "../../board/useBoard";
import { copyText } from "../../browser/clipboard";
import { textButton } from "../../components/buttons";
import { Notice } from "../../components/Notice";
import { phrase, useSay } from "../../words";
import { type Draft, orphans } from "./drafts";

export function CopyButton({ text }: { text(): string }) {
  const say = useSay();
  const [tried, setTried] = useState({ text: "", label: "" });
  const label = (tried.text === text() && tried.label) || phrase("Copy the words");
  return textButton(say(label), async () =>
    setTried({
      text: text(),
      label: (await copyText(text())) ? phrase("Copied") : phrase("Could not copy"),
    }),
  );
}

export function UnsentNotes({ live }: { live: LiveBoard }) {
  const say = useSay();
  const { connection, state, drafts } = live;
  const source = connection.view.note?.source ?? "";
  const inBox = drafts.inBox === state.node && drafts.held.get(state.node);
  const own = drafts.stuck.filter((draft) => draft !== inBox);
  const offered = [...orphans].filter(
    ({ file, text }) =>
      connection.health === "well" && file === state.editor?.saving.file && text !== source,
  );

  function add(draft: Draft) {
    // A draft is the whole box, so it often begins with the note that was saved.
    drafts.write(state, draft.text.startsWith(source) ? draft.text : `${source}\n\n${draft.text}`);
    drafts.forget(draft);
    drafts.flush();
  }

  const notice = (draft: Draft) => (
    <Notice kind="wu-told wu-unsent">
      <strong>{say("These words may not have been saved.")}</strong>{" "}
      <small>
        {say("Typed at: Round {round}.", { round: draft.round })} {draft.said}
      </small>
      <q>{draft.text}</q>
      <CopyButton text={() => draft.text} />
      {offered.includes(draft) &&
        textButton(say("Add to the note at this moment"), () => add(draft))}
      {textButton(say("Forget them"), () => drafts.forget(draft))}
    </Notice>
  );
  return <>{[...own, ...offered].filter((draft) => draft.text.trim()).map(notice)}</>;
}
