// Which screen of the app is on show. It is in the address, so the browser's Back works.
import { useLayoutEffect, useState } from "preact/hooks";

/** Such as ["rules", "3"]. The menu's is empty. */
const read = () => location.hash.slice(1).split("/").filter(Boolean);

export type Router = ReturnType<typeof useRoute>;

export function useRoute() {
  const [route, setRoute] = useState(read);
  useLayoutEffect(() => {
    const look = () => setRoute(read());
    addEventListener("popstate", look);
    return () => removeEventListener("popstate", look);
  }, []);
  function change(how: "pushState" | "replaceState", state: unknown, to: string[]) {
    history[how](state, "", `#${to.join("/")}`);
    setRoute(to);
  }
  return {
    route,
    enter: (...to: string[]) => change("pushState", "entered", to),
    /** Goes on to a screen beside this one, which Back does not return to. */
    turnTo: (...to: string[]) => change("replaceState", history.state, to),
    /** A screen that was opened by its address has nothing of ours behind it. */
    leave: () =>
      history.state ? history.back() : change("replaceState", null, read().slice(0, -1)),
  };
}
