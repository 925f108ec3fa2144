import type { RefObject } from "preact";
import { useEffect, useState } from "preact/hooks";
import { focusBoard } from "../input/focus";
import { frameOf } from "./size";

export type FullScreen = ReturnType<typeof useFullScreen>;

/** A browser goes full screen only for a click, so a board that opens presenting offers a button. */
export function useFullScreen(root: RefObject<HTMLElement | null>, wanted: boolean) {
  const [on, setOn] = useState(false);
  const ours = () => root.current?.matches(":fullscreen") ?? false;
  useEffect(() => {
    const look = () => setOn(ours());
    document.addEventListener("fullscreenchange", look);
    return () => document.removeEventListener("fullscreenchange", look);
  }, []);
  useEffect(() => {
    if (!wanted && ours()) void document.exitFullscreen();
  }, [wanted]);
  return {
    on,
    leave: () => document.exitFullscreen(),
    offered: !on && document.fullscreenEnabled && !(root.current && frameOf(root.current)),
    enter() {
      focusBoard(root.current);
      // Where it is refused, the board presents in its cell.
      root.current?.requestFullscreen?.().catch(() => {});
    },
  };
}
