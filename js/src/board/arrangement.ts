// Chooses how the board is laid out, from the space that it has. `layout.css` has the grids.
// No other place decides a layout. `tests/browser/test_layout.py` sweeps each mode that is in
// `tests/browser/modes.py` from 320 to 1920 px, and in longer words, so add a new mode there.
import type { View } from "../protocol";
import { clamp } from "../table/geometry";
import type { Space } from "./size";

type Arrangement = "upright" | "sideways" | "cell" | "projector";

export interface Layout {
  arrangement: Arrangement;
  /** Whether controls are sized for a thumb. */
  thumb: boolean;
  /** Whether the board is part of a page that a finger may want to scroll. */
  inDocument: boolean;
  /** Whether the view keeps close to the worms, and leaves out a finish line that is far off. */
  closeUp: boolean;
  /** Whether the race runs up the screen. */
  turned: boolean;
  /** Whether the note stands above the table, and not in the side panel. */
  noteAbove: boolean;
  side: "none" | "beside" | "under";
  /** Whether the plots go with the side panel. */
  plotsAside: boolean;
  /** The least height, in pixels. The board grows if its words need more. */
  height: number;
  /** The style that enlarges a cell's layout to fill a screen, where it is to. */
  enlarged?: Record<string, string>;
  /** The size of a projector's type, in pixels. */
  type?: number;
  classes: string;
  style: Record<string, string | number | undefined>;
}

/** Pixels. Under these, a space is taken for a phone's. */
const PHONE = { width: 560, height: 460 };
/** A notebook on a phone leaves its cells less than this. */
const LEAST_PHONE = 320;
const LEAST_PROJECTOR = 760;
const LEAST_BESIDE_PANEL = 460;
/** The width of a letter in a seat's name, generously. */
const LETTER = 8.2;
/** How much of an upright phone the open panel takes from the table. */
const PANEL_UNDER = 280;

const onItsSide = ({ width, height }: Space) => height < PHONE.height && width >= 520;
const isPhone = (space: Space) => onItsSide(space) || space.width < PHONE.width;

/** The tab comes with a study's first note or task. */
export const hasLessonTab = ({ state, settings, authoring }: View) =>
  settings.canAuthor && !state?.run && !!(state?.editor?.isALesson || authoring);

function sideWidth(view: View, phone: boolean) {
  const { state, settings } = view;
  if (!state || state.lesson || state.mode === "present") return 0;
  const wanted = state.editor?.panel || state.editor?.differs || (state.annotated && !phone);
  return settings.plotsBeside || (state.editor?.panel && hasLessonTab(view))
    ? 340
    : wanted
      ? 290
      : 0;
}

function leastHeight(arrangement: Arrangement, { width, height, fullScreen }: Space) {
  if (fullScreen) return height;
  const inView = height - 8;
  if (arrangement === "projector") return Math.min((9 / 16) * width, inView);
  return Math.min(arrangement === "cell" ? Math.max(554, 0.39 * width) : 2.3 * width, inView, 860);
}

/** How many seats go in a row, and how each is laid out. `width` is in the usual type's pixels. */
function seating(width: number, names: string[]) {
  // No word of a name should be broken.
  const widthIn = (lines: number) =>
    LETTER *
    Math.max(
      6,
      ...names.flatMap((name) => [name.length / lines, ...name.split(/[ -]/).map((w) => w.length)]),
    );
  const fit = width / names.length >= Math.min(0.92 * widthIn(3) + 10, 100);
  const columns = fit ? names.length : Math.ceil(names.length / 2);
  const spare = width / columns - widthIn(2);
  return { columns, form: spare < 106 ? "wu-seats-tall" : spare < 150 ? "wu-seats-snug" : "" };
}

export function arrange(space: Space, view: View): Layout {
  const { state, plots, settings } = view;
  const [presenting, panel] = [state?.mode === "present", !!state?.editor?.panel];
  const [short, phone] = [onItsSide(space), isPhone(space)];
  const aside = sideWidth(view, phone);
  const beside = space.width - aside >= LEAST_BESIDE_PANEL && (!phone || (short && panel));
  const side = !aside ? "none" : beside ? "beside" : "under";

  let arrangement: Arrangement = "cell";
  // An open panel takes the column that a phone on its side has for its controls.
  if (phone && side !== "beside") arrangement = short ? "sideways" : "upright";
  else if (presenting && space.width >= LEAST_PROJECTOR) arrangement = "projector";

  const enlarges =
    space.fullScreen && !presenting && side === "none" && (!!state?.lesson || !plots.length);
  const zoom = enlarges ? Math.max(1, Math.min(space.width / 850, space.height / 560)) : 1;
  const shared = arrangement === "upright" && panel ? PANEL_UNDER : 0;
  const height = Math.floor((leastHeight(arrangement, space) - shared) / zoom);
  // 24 on a screen of 1280 by 720.
  const scaled = Math.max(14, Math.round(24 * Math.min(space.width / 1280, height / 720)));
  const type = arrangement === "projector" ? scaled : undefined;

  const width = space.width / zoom - (side === "beside" ? aside : 0);
  const column = arrangement === "sideways" ? clamp(0.36 * width, 312, 380) : 0;
  const names = state?.seats.map(({ name }) => name) ?? [];
  const seats = seating(((width - column) * 13) / (type ? 0.92 * type : 13), names);
  const thumb = phone || space.coarse;
  // A plot must not come between the table and its panel, unless it is the review's own.
  const plotsAside = settings.plotsBeside || (side === "under" && panel && !view.advice?.review);
  const plotted = plots.length > 0 && (presenting || !plotsAside);
  const toolsBeside =
    arrangement === "cell" && !state?.lesson && !phone && width >= (thumb ? 560 : 480);
  const classes = [
    `wu-${arrangement}`,
    seats.form,
    phone && "wu-phone",
    space.width < LEAST_PHONE && "wu-tiny",
    space.fullScreen && "wu-filling",
    thumb && "wu-thumb",
    plotted && !type && (toolsBeside ? "wu-plot-by-tools" : "wu-plot-below"),
    side === "under" && "wu-side-under",
    type && !(plotted || state?.editor || state?.annotated || state?.title) && "wu-table-alone",
    (thumb || width <= 640) && !type && "wu-narrow",
  ];
  return {
    ...{ arrangement, thumb, side, plotsAside, height, type },
    enlarged:
      zoom > 1
        ? { flex: "none", alignSelf: "start", width: `${100 / zoom}%`, scale: `${zoom}` }
        : undefined,
    inDocument: !space.fullScreen,
    closeUp: phone || presenting || (space.fullScreen && space.height > space.width),
    turned: arrangement === "upright",
    noteAbove: arrangement === "upright" || arrangement === "sideways",
    classes: classes.filter(Boolean).join(" "),
    style: {
      fontSize: type && `${type}px`,
      "--wu-height": `${height}px`,
      "--wu-side": `${aside}px`,
      "--wu-column": `${column}px`,
      "--wu-seats": seats.columns,
    },
  };
}

/** The classes for something that is not a board, such as a rule card. */
export const classesAlone = (space: Space) =>
  `${space.width < PHONE.width ? "wu-upright" : ""} ${isPhone(space) || space.coarse ? "wu-thumb" : ""}`;
