import { useLayoutEffect, useRef } from "preact/hooks";
import type { Act } from "../state";

/** Milliseconds of typing that are sent together. */
const BURST = 250;

export function NoteEditor({ node, source, send }: { node: number; source: string; send: Act }) {
  const box = useRef<HTMLTextAreaElement>(null);
  const typing = useRef({ unsent: null as string | null, inFlight: 0, timer: 0 }).current;

  function flush() {
    clearTimeout(typing.timer);
    const text = typing.unsent;
    typing.unsent = null;
    if (text === null) return;
    typing.inFlight++;
    void send({ type: "note", node, text }).then(() => typing.inFlight--);
  }

  // Python's copy is behind the box for as long as anything typed is on its way.
  useLayoutEffect(() => {
    const settled = typing.unsent === null && typing.inFlight === 0;
    if (box.current && settled && box.current.value !== source) box.current.value = source;
  }, [source]);
  useLayoutEffect(() => flush, []);

  return (
    <textarea
      ref={box}
      class="wu-field wu-editor"
      aria-label="The note at this moment"
      placeholder={"Write why this moment matters.\n\n**Bold**, lists and $maths$ work."}
      onBlur={flush}
      onInput={(event) => {
        if (typing.unsent === null) typing.timer = setTimeout(flush, BURST);
        typing.unsent = event.currentTarget.value;
      }}
    />
  );
}
