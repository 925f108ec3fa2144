// All the work of one kind that was kept with no `path=`, to open, to save under a name or to delete.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { dayAndTime } from "../browser/dates";
import { button, ConfirmButton } from "../components/buttons";
import type { EarlierWork, KeptFile } from "../protocol";
import { useSay } from "../words";
import type { SendEarlier } from "./Offer";

export function EarlierList({ earlier, act }: { earlier: EarlierWork; act: SendEarlier }) {
  const say = useSay();
  const close = () => act({ type: "list-earlier", open: false });
  return (
    <section
      class="wu-earlier"
      aria-label={say("Earlier work")}
      onKeyDown={(event) => {
        // Or JupyterLab would take Enter and Escape for its own.
        if (event.ctrlKey || event.metaKey || event.shiftKey) return;
        event.stopPropagation();
        if (event.key === "Escape") close();
      }}
    >
      <header>
        <strong>{say("Earlier work")}</strong>
        {button(say("Back"), close)}
      </header>
      <p class="wu-earlier-told" role="status">
        {earlier.told}
      </p>
      <ul>
        {earlier.files?.map((file) => (
          <Row key={file.id} file={file} act={act} />
        ))}
        {!earlier.files?.length && <li>{say("Nothing is kept on this computer.")}</li>}
      </ul>
    </section>
  );
}

function Row({ file, act }: { file: KeptFile; act: SendEarlier }) {
  const say = useSay();
  const [naming, setNaming] = useState(false);
  const field = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => field.current?.focus(), [naming]);

  function save(event: SubmitEvent) {
    event.preventDefault();
    act({ type: "save-earlier", file: file.id, name: field.current?.value ?? "" });
    setNaming(false);
  }

  return (
    <li>
      <p>
        <strong>{file.title}</strong>{" "}
        <small>{file.inUse ? say("open now") : dayAndTime(file.changed, say.language)}</small>
        <span>{file.detail}</span>
      </p>
      {naming ? (
        <form onSubmit={save}>
          <input
            ref={field}
            class="wu-field"
            aria-label={say("The file's name")}
            placeholder={say("The file's name")}
            maxLength={100}
            required
          />
          <button type="submit" class="wu-button wu-main">
            {say("Save")}
          </button>
          {button(say("Cancel"), () => setNaming(false))}
        </form>
      ) : (
        <div>
          {file.canOpen &&
            !file.inUse &&
            button(say("Open"), () => act({ type: "open-earlier", file: file.id }))}
          {button(say("Save as…"), () => setNaming(true))}
          {!file.inUse && (
            <ConfirmButton
              text={say("Delete")}
              sure={say("Delete for good")}
              onClick={() => act({ type: "delete-earlier", file: file.id })}
            />
          )}
        </div>
      )}
    </li>
  );
}
