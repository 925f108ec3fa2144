// Asks for a student's own hand-in, as a file or as pasted text.

import { useState } from "preact/hooks";
import { button, mainButton } from "../components/buttons";
import type { HandInText } from "../protocol";
import { useSay } from "../words";
import type { Homework } from "./homework";
import { useFileChooser } from "./useFileChooser";

export function OpenHandIn(props: { homework: Homework; opened(handIn: HandInText): void }) {
  const say = useSay();
  const chooser = useFileChooser(read);
  const [pasted, setPasted] = useState("");
  const [fault, setFault] = useState("");
  async function read(given: Blob | string) {
    const answer = await props.homework.readHandIn(given);
    if (answer.handIn) props.opened(answer.handIn);
    else setFault(answer.fault);
  }

  return (
    <div>
      <p>{say("Open your hand-in to carry on from it.")}</p>
      {(pasted ? button : mainButton)(say("Choose the file"), chooser.open)}
      {chooser.input}
      <label>
        {say("Or paste its text here:")}
        <textarea class="wu-field" onInput={(event) => setPasted(event.currentTarget.value)} />
      </label>
      {pasted && mainButton(say("Carry on"), () => read(pasted))}
      {fault && <p role="alert">{fault}</p>}
    </div>
  );
}
