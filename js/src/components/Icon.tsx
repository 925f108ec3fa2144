import { memoByValue } from "./memoByValue";

const PATHS = {
  left: "M10 4L6 8l4 4",
  right: "M6 4l4 4-4 4",
  up: "M4 10l4-4 4 4",
  down: "M4 6l4 4 4-4",
  first: "M4 4v8M12 4L8 8l4 4",
  last: "M12 4v8M4 4l4 4-4 4",
  play: "M5.5 4v8l6.5-4z",
  pause: "M5 4v8h1V4zM10 4v8h1V4z",
  undo: "M5.5 3L2.5 6l3 3M2.5 6H10a3.5 3.5 0 0 1 0 7H6",
  leave: "M7 4L3 8l4 4M3 8h10",
  list: "M3 4h10M3 8h10M3 12h10",
  panel: "M2.5 3.5h11v9h-11zM9.5 3.5v9",
  projector: "M2.5 3h11v7.5h-11zM8 10.5v3M5.5 13.5h5",
  fullScreen: "M3 6V3h3M10 3h3v3M13 10v3h-3M6 13H3v-3",
  newTab: "M7 3H3v10h10V9M10 3h3v3M13 3L8 8",
  zoomOut: "M7 2.5a4.5 4.5 0 1 0 .01 0M10.3 10.3L14 14M5 7h4",
  home: "M2 8l6-5.5L14 8M4 6.8v6.7h8V6.8",
  learn: "M8 4.5C6.5 3.2 4 3 2 3.3v9c2-.3 4.5-.1 6 1.2c1.5-1.3 4-1.5 6-1.2v-9c-2-.3-4.5-.1-6 1.2v9",
  die: "M4.5 2.5h7a2 2 0 0 1 2 2v7a2 2 0 0 1-2 2h-7a2 2 0 0 1-2-2v-7a2 2 0 0 1 2-2M6 5.5l4 5M10 5.5l-4 5",
  puzzle: "M2.5 5h3a1.7 1.7 0 1 1 2.5 0h3v3a1.7 1.7 0 1 1 0 2.5v3h-8.5z",
  flag: "M4 14V2.5h9l-2 3 2 3H4",
  globe: "M8 2a6 6 0 1 0 .01 0M2 8h12M8 2c-3.4 3-3.4 9 0 12c3.4-3 3.4-9 0-12",
};

export type IconName = keyof typeof PATHS;

/** A small line drawing, in the colour of the text around it. */
export const Icon = memoByValue(({ name }: { name: IconName }) => (
  <svg class="wu-icon" viewBox="0 0 16 16" aria-hidden="true">
    <path d={PATHS[name]} />
  </svg>
));
