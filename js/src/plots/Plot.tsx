// A Bokeh figure. Ours are fed from a trait, and follow the theme.

import { useEffect, useRef, useState } from "preact/hooks";
import { whenAttached } from "../browser/attached";
import { useWatched } from "../components/useRepaint";
import type { Swing } from "../input/useSwing";
import type { EmbeddedPlot, Sources } from "../protocol";
import { otherPost } from "../table/geometry";
import type { Connection } from "../transport/connection";
import { PhrasedError, useSay } from "../words";
import { type BokehDocument, loadBokeh } from "./bokeh";
import { paintTheme } from "./theme";

/** What one of our plots is to show now. */
export interface Feed {
  data: Sources;
  /** The post in hand. */
  swing?: Swing | null;
  /** What the chances are waiting for. */
  status?: string;
  /** Where to draw the cursor, if the board is not at the end of its line. */
  now?: number | null;
  /** While pieces move, the plot waits: it would give the move away, and take its frames. */
  waiting?: boolean;
  onTap?(round: number): void;
  /** The size of its type in pixels, where that has to be larger than usual. */
  type?: number;
}

/** Long enough for the frame that answers a click to be painted first. */
const DELAY = 120;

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
  const [drawn, setDrawn] = useState<BokehDocument | null>(null);
  const [fault, setFault] = useState<Error | null>(null);
  const { item, bundles, ours } = plot;
  const { health } = useWatched(connection);

  // A load that was cut off with the connection is tried again when that comes back.
  const [tries, setTries] = useState(0);
  useEffect(() => {
    if (!fault || health !== "well") return;
    setFault(null);
    setTries(tries + 1);
  }, [health]);

  useEffect(() => {
    let closed = false;
    const embedding = loadBokeh(connection, item.version, bundles).then(async (bokeh) => {
      if (closed || !element.current) return;
      const views = await bokeh.embed.embed_item(structuredClone(item), element.current);
      const root = views.roots[0]?.model;
      if (plot.byRound) root?.on_event("tap", ({ x }) => Number.isFinite(x) && feed?.onTap?.(x));
      // Ours take no keys, so Tab has no reason to stop there.
      if (ours) views.roots[0]?.canvas_view?.events_el.removeAttribute("tabindex");
      if (!ours && root?.type === "Figure") root.setv({ sizing_mode: "stretch_both" });
      setDrawn(root?.document ?? null);
      return () => {
        const drawing = root?.document;
        views.clear();
        // Clearing it stops its timer, and nothing else takes it off the list.
        drawing?.clear();
        if (drawing) bokeh.documents.splice(bokeh.documents.indexOf(drawing), 1);
      };
    });
    let stopWaiting = () => {};
    const ready = embedding.catch((error) => {
      if (closed) return;
      // Bokeh refuses an element that is off the page, as a cell is when it is scrolled far away.
      if (element.current?.isConnected) setFault(error);
      else stopWaiting = whenAttached(element.current, () => setTries(tries + 1));
    });
    return () => {
      closed = true;
      stopWaiting();
      void ready.then((remove) => remove?.());
    };
  }, [connection, item.root_id, tries]);

  // Python sends every source when any has changed, and a redraw is the costly part.
  const fed = useRef(new WeakMap<object, string>());
  function pour(name: string, columns?: Sources[string]) {
    const [model, text] = [drawn?.get_model_by_name(name), JSON.stringify(columns)];
    if (!model || !columns || fed.current.get(model) === text) return;
    fed.current.set(model, text);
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

  // The pivot plot follows the hand at once, with no word from Python.
  const swing = feed?.swing;
  useEffect(() => {
    const [axis, hold] = [drawn?.get_model_by_name("swung"), swing?.hold ?? "A"];
    if (!axis || !feed || feed.waiting) return;
    pour("held", feed.data[`hold ${hold}`]);
    const post = otherPost(hold);
    axis.setv({ axis_label: say("Degrees that post {post} swings, anticlockwise", { post }) });
    drawn?.get_model_by_name("swing")?.setv({ location: swing?.degrees ?? 0, visible: true });
  }, [drawn, feed?.data, feed?.waiting, swing?.hold, swing?.degrees, say]);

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
    if (fault instanceof PhrasedError) return say(fault.message);
    if (fault) return say("The plot could not load: {reason}.", { reason: fault.message });
    return health === "silent" ? say("The plot needs Python.") : say("Loading the plot…");
  }

  return (
    <figure class={ours ? "wu-plot" : "wu-plot wu-theirs"} aria-label={plot.title || say("Plot")}>
      <div ref={element} class="wu-bokeh" />
      {!drawn && <p>{whyBlank()}</p>}
      {feed?.status && drawn?.get_model_by_name("chances") && (
        <small class="wu-plot-status">{feed.status}</small>
      )}
    </figure>
  );
}

const withGaps = (columns: Sources[string]) =>
  Object.fromEntries(
    Object.entries(columns).map(([key, column]) => [key, column.map((n) => n ?? Number.NaN)]),
  );
