// Typed words that Python does not have, shown where no note box shows them.
import { useState } from "preact/hooks";
import type { Live } from "../board/useBoard";
import { copyText } from "../browser/transfer";
import { textButton } from "../components/TextButton";
import { type Draft, orphans } from "./drafts";

export function CopyButton({ text }: { text(): string }) {
  const [tried, setTried] = useState({ text: "", label: "" });
  const label = (tried.text === text() && tried.label) || "Copy the words";
  return textButton(label, async () =>
    setTried({ text: text(), label: (await copyText(text())) ? "Copied" : "Could not copy" }),
  );
}

export function UnsentNotes({ live }: { live: Live }) {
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
    <p class="wu-notice wu-told wu-unsent" role="status">
      <strong>These words may not have been saved.</strong> <small>Typed at: {draft.moment}</small>
      <q>{draft.text}</q>
      <CopyButton text={() => draft.text} />
      {offered.includes(draft) && textButton("Add to the note at this moment", () => add(draft))}
      {textButton("Forget them", () => drafts.forget(draft))}
    </p>
  );
  return <>{[...own, ...offered].filter((draft) => draft.text.trim()).map(notice)}</>;
}
