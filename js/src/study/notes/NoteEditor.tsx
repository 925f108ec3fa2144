// The box in which the note at this moment is written.
import { useLayoutEffect, useRef } from "preact/hooks";
import type { State } from "../../protocol";
import type { Health } from "../../transport/baseConnection";
import { useSay } from "../../words";
import type { Drafts } from "./drafts";
import { CopyButton } from "./UnsentNotes";

interface Props {
  state: State;
  source: string;
  drafts: Drafts;
  health: Health;
}

export function NoteEditor({ state, source, drafts, health }: Props) {
  const say = useSay();
  const box = useRef<HTMLTextAreaElement>(null);
  const draft = drafts.held.get(state.node);
  const lost = health === "restarted" || health === "dead" || draft?.refused;

  // Python's copy is behind the box for as long as there is a draft.
  useLayoutEffect(() => {
    const text = drafts.held.get(state.node)?.text ?? source;
    if (box.current && box.current.value !== text) box.current.value = text;
  }, [source, draft]);
  useLayoutEffect(() => drafts.openBox(state.node), []);

  return (
    <div class="wu-writing">
      <textarea
        ref={box}
        class="wu-field wu-editor"
        aria-label={say("The note at this moment")}
        placeholder={say("Write why this moment matters.\n\n**Bold**, lists and $maths$ work.")}
        onBlur={drafts.flush}
        onInput={(event) => drafts.write(state, event.currentTarget.value)}
      />
      {(lost || health !== "well") && (
        <p class="wu-unsent" role="alert">
          <strong>
            {lost ? say("This note cannot be saved.") : say("This note cannot be saved just now.")}
          </strong>{" "}
          {lost
            ? say("Copy it before you leave this page.")
            : say("It is sent when Python answers.")}{" "}
          <CopyButton text={() => box.current?.value ?? ""} />
        </p>
      )}
    </div>
  );
}
