// What is said once a hand-in has been made or opened.

import { useRef, useState } from "preact/hooks";
import { copyText } from "../browser/clipboard";
import { mainButton, textButton } from "../components/buttons";
import { useSay } from "../words";
import { Dialog } from "./Dialog";
import type { Homework } from "./homework";

/** A page is never told whether a download was saved, so it offers the text as well. */
export function HandedIn(props: { homework: Homework; made?: { file: string; text: string } }) {
  const [say, { homework, made }] = [useSay(), props];
  const [copying, setCopying] = useState(false);
  const tasks = homework.parts
    .flatMap(({ transport }) => transport?.view.chapters ?? [])
    .flatMap(({ tasks }) => tasks);
  const done = tasks.filter((each) => each.solved).length;
  return (
    <>
      <p class="wu-handed" role="status">
        {say("{done} of {total} done", { done, total: tasks.length })}.{" "}
        {made
          ? say("Look for “{file}” in your downloads, and give it to your teacher.", {
              file: made.file,
            })
          : say("The work in your hand-in is now on this device.")}{" "}
        {made && textButton(say("No file? Copy it as text"), () => setCopying(true))}
      </p>
      {made && copying && <CopyHandIn text={made.text} close={() => setCopying(false)} />}
    </>
  );
}

function CopyHandIn({ text, close }: { text: string; close(): void }) {
  const say = useSay();
  const box = useRef<HTMLTextAreaElement>(null);
  const [copied, setCopied] = useState<boolean | null>(null);
  async function copy() {
    box.current?.select();
    setCopied(await copyText(text));
  }
  return (
    <Dialog leave={say("Close")} close={close}>
      <div>
        <label>
          {say("Copy all of this text, and paste it where you hand in your work.")}
          <textarea ref={box} class="wu-field" readOnly value={text} />
        </label>
        {mainButton(say("Copy"), copy)}
        {copied && <p role="status">{say("Copied")}</p>}
        {copied === false && (
          <p role="alert">
            {say("This page may not copy. Select the text, and copy it yourself.")}
          </p>
        )}
      </div>
    </Dialog>
  );
}
