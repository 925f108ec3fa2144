// Measures the space that things have. Container queries would too, but they add 6 ms to every click.
import type { RefObject } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";

export interface Size {
  width: number;
  height: number;
}

/** What a board has to work with. `coarse` is whether the main pointer is a finger. */
export interface Space extends Size {
  fullScreen: boolean;
  coarse: boolean;
}

/** In a room's page, a board fills its frame as it would a whole screen. */
export const frameOf = ({ parentElement: parent }: HTMLElement) =>
  parent?.matches(".wu-frame") ? parent : null;

/** Calls `measure` when the element or the window changes size. */
function useMeasured<T>(
  element: RefObject<HTMLElement | null>,
  first: T,
  measure: (element: HTMLElement) => T,
) {
  const [measured, setMeasured] = useState(first);
  useLayoutEffect(() => {
    const watched = element.current;
    if (!watched) return;
    function look() {
      // An output that is scrolled far out of sight measures 0.
      if (!watched || watched.clientWidth < 100 || watched.clientHeight < 50) return;
      const now = measure(watched);
      setMeasured((was) => (JSON.stringify(was) === JSON.stringify(now) ? was : now));
    }
    const observer = new ResizeObserver(look);
    for (const each of [watched, frameOf(watched)]) if (each) observer.observe(each);
    addEventListener("resize", look);
    return () => {
      observer.disconnect();
      removeEventListener("resize", look);
    };
  }, [element]);
  return measured;
}

/** An element's size, how far down its parent begins, and its board's lengths. At first it is null. */
export const useSize = (element: RefObject<HTMLElement | null>) =>
  useMeasured<(Size & { top: number; lengths?: string }) | null>(element, null, (each) => ({
    width: each.clientWidth,
    height: each.clientHeight,
    top: each.parentElement?.offsetTop ?? 0,
    lengths: each.closest<HTMLElement>(".wormup")?.style.cssText,
  }));

export function useSpace(root: RefObject<HTMLElement | null>): Space {
  const coarse = matchMedia("(pointer: coarse)").matches;
  const guess = { width: Math.min(850, innerWidth), height: 720, fullScreen: false, coarse };
  return useMeasured(root, guess, (element) => {
    const filled = element.matches(":fullscreen") ? element : frameOf(element);
    const height = filled ? filled.clientHeight : heightInView(element);
    return { width: element.offsetWidth, height, fullScreen: !!filled, coarse };
  });
}

/** How much of the page can be seen at once. */
function heightInView(element: HTMLElement) {
  // A frame may be sized to its content, as in Colab, and the board would then shrink without end.
  if (window.parent !== window) return Math.round(0.8 * screen.height);
  const notebook = element.closest(".jp-WindowedPanel-outer");
  // Unlike `innerHeight`, this stays put as a phone's address bar comes and goes.
  return (notebook ?? document.documentElement).clientHeight;
}

/** A size in larger pixels, so that whatever is drawn to fit it is magnified. */
export const shrunk = ({ width, height }: Size, by = 1) => ({
  width: width / by,
  height: height / by,
});
