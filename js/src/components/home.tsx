// The way from a board back to the menu of an app that it is in.
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import { useSay } from "../words";
import { Icon } from "./Icon";

export const Home = createContext<(() => void) | undefined>(undefined);

/** It is nothing where the board is in no app. `kind` is the class of the buttons beside it. */
export function HomeButton({ kind }: { kind: string }) {
  const [say, goHome] = [useSay(), useContext(Home)];
  if (!goHome) return null;
  return (
    <button type="button" class={`${kind} wu-home`} aria-label={say("Menu")} onClick={goHome}>
      <Icon name="home" />
      <span>{say("Menu")}</span>
    </button>
  );
}
