import type { RefObject } from "preact";
import { useEffect } from "preact/hooks";

/** Scrolls to an element whenever `wanted` becomes something new, if the board is being used. */
export function useInView(element: RefObject<Element | null>, wanted: unknown) {
  useEffect(() => {
    if (wanted && element.current?.closest(".wormup:focus-within"))
      element.current.scrollIntoView({ block: "nearest" });
  }, [wanted]);
}
