// Asks for a student's own hand-in, as a file or as pasted text.
import { useRef, useState } from "preact/hooks";
import { button } from "../components/Button";
import type { HandInText } from "../protocol";
import { useSay } from "../words";
import type { Homework } from "./homework";

export function OpenHandIn(props: { homework: Homework; opened(handIn: HandInText): void }) {
  const say = useSay();
  const chooser = useRef<HTMLInputElement>(null);
  const [pasted, setPasted] = useState("");
  const [fault, setFault] = useState("");
  async function read(given: Blob | string) {
    const answer = await props.homework.readHandIn(given);
    if (answer.handIn) props.opened(answer.handIn);
    else setFault(answer.fault);
  }
  function chosen({ currentTarget: input }: { currentTarget: HTMLInputElement }) {
    if (input.files?.[0]) void read(input.files[0]);
    input.value = "";
  }
  return (
    <div>
      <p>{say("Open your hand-in to carry on from it.")}</p>
      {button(say("Choose the file"), () => chooser.current?.click(), !pasted)}
      <input ref={chooser} type="file" hidden onChange={chosen} />
      <label>
        {say("Or paste its text here:")}
        <textarea class="wu-field" onInput={(event) => setPasted(event.currentTarget.value)} />
      </label>
      {pasted && button(say("Carry on"), () => read(pasted), true)}
      {fault && <p role="alert">{fault}</p>}
    </div>
  );
}
