// A widget that has no Python behind it: the sentence that says so, and its controls turned off.

import type { RefObject } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { useWatched } from "../components/useRepaint";
import type { Connection } from "../transport/connection";
import { useSay } from "../words";

export function NotLive({ connection }: { connection: Connection }) {
  const say = useSay();
  const { health } = useWatched(connection);
  if (!connection.notLive) return null;
  return (
    <p class="wu-not-live" role="status">
      <strong>{say("This is not live.")}</strong>{" "}
      {health === "static"
        ? say("It shows its last state, with no Python behind it. Run the notebook to use it.")
        : say(
            "Python has not answered, so it shows its last state. It carries on if Python answers.",
          )}
    </p>
  );
}

/** The rules' words and unsaved notes are already in the page, so these need no Python. */
const LOCAL = ".wu-chip, .wu-said, .wu-rule *, .wu-unsent *";

export function useControlsOff(root: RefObject<HTMLElement | null>, off: boolean) {
  useLayoutEffect(() => {
    if (!off || !root.current) return;
    const all = root.current.querySelectorAll(`:is(button, input, select, textarea):not(${LOCAL})`);
    for (const control of all) control.toggleAttribute("disabled", true);
    return () => {
      for (const control of all) control.removeAttribute("disabled");
    };
  });
}
