// Fits the board to its cell. Container queries would too, but they add 6 ms to every click.
import type { RefObject } from "preact";
import { useLayoutEffect, useMemo, useState } from "preact/hooks";

export interface Size {
  width: number;
  height: number;
}

export function useSize(element: RefObject<Element | null>) {
  const [size, setSize] = useState<Size>({ width: 850, height: 310 });
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => {
      const { width = 0, height = 0 } = entry?.contentRect ?? {};
      // An output that is scrolled far out of sight measures 0.
      if (width > 100 && height > 100) setSize({ width, height });
    });
    if (element.current) observer.observe(element.current);
    return () => observer.disconnect();
  }, [element]);
  return size;
}

/** A size in larger pixels, so that whatever is drawn to fit it is magnified. */
export const useShrunk = (size: Size, by = 1) =>
  useMemo(() => ({ width: size.width / by, height: size.height / by }), [size, by]);

/** The classes that choose a layout for the board, and for its seats. */
export function fitting(whole: number, side: number, seats: number) {
  const stacked = whole - side < 460;
  const width = stacked ? whole : whole - side;
  const wide = width >= 1180;
  const seat = (wide ? 0.74 * width : width) / seats;
  const classes = {
    "wu-stacked": stacked,
    "wu-wide": wide,
    "wu-narrow": width <= 800,
    "wu-snug": seat <= 184,
    "wu-tight": seat <= 158,
    "wu-tiny": seat <= 124,
    "wu-least": seat <= 88,
  };
  return Object.entries(classes)
    .flatMap(([name, on]) => (on ? [name] : []))
    .join(" ");
}
