// A Bokeh figure. Ours are fed from a trait, and follow the theme.

import { useEffect, useRef } from "preact/hooks";
import type { Swing } from "../input/useSwing";
import type { EmbeddedPlot, Post, Sources } from "../protocol";
import { otherPost } from "../table/geometry";
import type { Connection } from "../transport/connection";
import { PhrasedError, useSay } from "../words";
import type { BokehView } from "./bokeh";
import { onIndexTapped } from "./taps";
import { paintTheme } from "./theme";
import { useFigure } from "./useFigure";

/** What a plot is to show now, and what a tap on it does. */
export interface Feed {
  data: Sources;
  /** The node on show. */
  node?: number;
  /** The post in hand. */
  swing?: Swing | null;
  /** What a plot is waiting for, by the name of its source. */
  statuses?: Record<string, string>;
  /** Where to draw the cursor, if the board is not at the end of its line. */
  now?: number | null;
  /** While pieces move, the plot waits: it would give the move away, and take its frames. */
  waiting?: boolean;
  onRound?(round: number): void;
  onIndex?(index: number): void;
  onSwing?(hold: Post, degrees: number): void;
  /** The size of its type in pixels, where that has to be larger than usual. */
  type?: number;
}

/** Long enough for the frame that answers a click to be painted first. */
const DELAY = 120;

/** The sources that show whichever post is in hand, and what Python calls each post's. */
const BY_POST = { held: "hold", landings: "landings", "best landing": "best landing" };

/** A user's plot keeps its element from one figure to the next, so that it never blinks. */
export const plotKey = ({ ours, item }: EmbeddedPlot, place = 0) => (ours ? item.root_id : place);

export function Plot({
  connection,
  plot,
  feed,
}: {
  connection: Connection;
  plot: EmbeddedPlot;
  feed?: Feed;
}) {
  const say = useSay();
  const element = useRef<HTMLDivElement>(null);
  const latest = useRef(feed);
  latest.current = feed;
  const { ours } = plot;
  const { drawn, fault, health } = useFigure(connection, element, plot, prepare, feed?.waiting);

  function prepare(view: BokehView) {
    const root = view.model;
    const angle = root.document.get_model_by_name("swung");
    root.on_event("tap", ({ x }) => {
      if (!Number.isFinite(x)) return;
      if (plot.byRound) latest.current?.onRound?.(x);
      else if (angle) latest.current?.onSwing?.(angle.tags[0] as Post, Math.round(x));
    });
    // Ours take no keys, so Tab has no reason to stop there.
    if (ours) return view.canvas_view?.events_el.removeAttribute("tabindex");
    if (root.type === "Figure") root.setv({ sizing_mode: "stretch_both" });
    onIndexTapped(view, (index) => latest.current?.onIndex?.(index));
  }

  // Python sends every source when any has changed, and a redraw is the costly part.
  const fed = useRef(new WeakMap<object, string>());
  function pour(name: string, columns?: Sources[string]) {
    const model = columns && drawn?.get_model_by_name(name);
    if (!model || fed.current.get(model) === JSON.stringify(columns)) return;
    fed.current.set(model, JSON.stringify(columns));
    model.setv({ data: withGaps(columns) });
  }

  useEffect(() => {
    if (!drawn || !ours || !feed || feed.waiting) return;
    const { data, now = null } = feed;
    const timer = setTimeout(() => {
      drawn.get_model_by_name("now")?.setv({ location: now, visible: now !== null });
      for (const [name, columns] of Object.entries(data)) pour(name, columns);
    }, DELAY);
    return () => clearTimeout(timer);
  }, [drawn, feed?.data, feed?.now, feed?.waiting]);

  // A plot against the angle follows the hand at once, with no word from Python.
  const [swing, angle] = [feed?.swing, drawn?.get_model_by_name("swung")];
  useEffect(() => {
    if (!angle || !ours || !feed) return;
    const hold = swing?.hold ?? (angle.tags[0] as Post);
    for (const [name, each] of Object.entries(BY_POST)) pour(name, feed.data[`${each} ${hold}`]);
    const post = otherPost(hold);
    const label = say("Degrees that post {post} swings, anticlockwise", { post });
    angle.setv({ axis_label: label, tags: [hold] });
  }, [angle, feed?.data, swing?.hold, say]);

  useEffect(() => {
    if (!angle || !feed) return;
    const location = swing && swing.hold === angle.tags[0] ? swing.degrees : 0;
    drawn?.get_model_by_name("swing")?.setv({ location, visible: true });
  }, [angle, swing?.hold, swing?.degrees]);

  useEffect(() => {
    if (!drawn || !ours) return;
    const follow = () => element.current && paintTheme(drawn, element.current, feed?.type);
    // marimo says so on the body first, and restyles its widgets a moment later.
    const observer = new MutationObserver(() => setTimeout(follow, DELAY));
    observer.observe(document.body, { attributeFilter: ["data-jp-theme-light", "data-theme"] });
    follow();
    return () => observer.disconnect();
  }, [drawn, feed?.type]);

  function whyBlank() {
    if (plot.fault) return say("This plot failed. {reason}", { reason: plot.fault });
    if (fault instanceof PhrasedError) return say(fault.message);
    if (fault) return say("The plot could not load: {reason}.", { reason: fault.message });
    return health === "silent" ? say("The plot needs Python.") : say("Loading the plot…");
  }

  const waits = Object.entries(feed?.statuses ?? {});
  const status = ours && waits.find(([source]) => drawn?.get_model_by_name(source))?.[1];
  return (
    <figure
      class={ours ? "wu-plot" : "wu-plot wu-theirs"}
      aria-label={plot.title || plot.name || say("Plot")}
      aria-busy={plot.node !== null && plot.node !== feed?.node}
      data-failed={!!(plot.fault || fault)}
    >
      <div ref={element} class="wu-bokeh" />
      {(!drawn || plot.fault || fault) && <p>{whyBlank()}</p>}
      {status && <small class="wu-plot-status">{status}</small>}
    </figure>
  );
}

const withGaps = (columns: Sources[string]) =>
  Object.fromEntries(
    Object.entries(columns).map(([key, column]) => [key, column.map((n) => n ?? Number.NaN)]),
  );
