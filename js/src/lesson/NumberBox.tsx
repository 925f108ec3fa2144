// Where the answer to a question is typed.
import { useRef } from "preact/hooks";
import type { Act } from "../transport/connection";
import { useSay } from "../words";

export function NumberBox({ act }: { act: Act }) {
  const say = useSay();
  const box = useRef<HTMLInputElement>(null);
  async function check(event: Event) {
    event.preventDefault();
    const { refusal } = await act({ type: "answer", text: box.current?.value ?? "" });
    if (refusal) box.current?.focus();
  }
  return (
    <form class="wu-number" onSubmit={check} onMouseDown={(event) => event.stopPropagation()}>
      {/* A phone's keypad for numbers has no % and no minus. */}
      <input
        ref={box}
        class="wu-field"
        type="text"
        maxLength={100}
        autocomplete="off"
        enterKeyHint="done"
        aria-label={say("Your answer")}
      />
      <button type="submit" class="wu-button wu-main">
        {say("Check")}
      </button>
    </form>
  );
}
