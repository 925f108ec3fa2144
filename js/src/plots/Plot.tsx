// A Bokeh figure. Ours are fed from a trait, and follow the theme.
import { useEffect, useRef, useState } from "preact/hooks";
import { whenAttached } from "../browser/attached";
import { Looks } from "../components/looks";
import type { Swing } from "../input/useSwing";
import type { EmbeddedPlot, Sources } from "../protocol";
import { otherPost } from "../table/geometry";
import type { Connection } from "../transport/connection";
import { useHealth } from "../transport/useHealth";
import { useView } from "../transport/useView";
import { PhrasedError, useSay } from "../words";
import { type BokehDocument, loadBokeh } from "./bokeh";
import { PayoffTable } from "./PayoffTable";

export interface Feed {
  data: Sources;
  /** The post in hand. */
  swing?: Swing | null;
  /** What the chances are waiting for. */
  status?: string;
  /** Where to draw the cursor, if the board is not at the end of its line. */
  now: number | null;
  /** While pieces move, the plot waits: it would give the move away, and take its frames. */
  waiting: boolean;
  onTap(round: number): void;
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
  const health = useHealth(connection);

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
      if (plot.byRound) root?.on_event("tap", ({ x }) => Number.isFinite(x) && feed?.onTap(x));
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
    const { data, now } = feed;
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

export const Caption = ({ lines: [first, ...others] }: { lines: string[] }) => (
  <p class="wu-plot-caption tex2jax_ignore">
    <strong>{first}</strong>
    {others.map((line) => `\n${line}`)}
  </p>
);

/** A plot in a cell of its own. */
export function PlotAlone({ connection }: { connection: Connection }) {
  const { plots, payoffs, settings } = useView(connection);
  return (
    <Looks.Provider value={settings.looks}>
      <div class="wormup wu-alone">
        {plots.map((plot) => (
          <>
            <div class="wu-beside">
              {payoffs && <PayoffTable {...payoffs} />}
              <Plot key={plot.item.root_id} connection={connection} plot={plot} />
            </div>
            {plot.caption && <Caption lines={plot.caption.split("\n")} />}
          </>
        ))}
      </div>
    </Looks.Provider>
  );
}

const withGaps = (columns: Sources[string]) =>
  Object.fromEntries(
    Object.entries(columns).map(([key, column]) => [key, column.map((n) => n ?? Number.NaN)]),
  );

/** Bokeh paints on a canvas, which no style sheet reaches. */
function paintTheme(plot: BokehDocument, element: HTMLElement, type?: number) {
  const style = getComputedStyle(element);
  const [text, grid] = ["--wu-soft", "--wu-rule"].map((name) =>
    style.getPropertyValue(name).trim(),
  );
  for (const model of plot.all_models) {
    if (model.type === "Grid") model.setv({ grid_line_color: grid });
    if (model.type === "Legend") model.setv({ label_text_color: text });
    if (model.type === "Legend" && type) model.setv({ label_text_font_size: `${type}px` });
    if (model.type === "Text" && type) model.setv({ text_font_size: `${type}px` });
    if (model.type === "Title") model.setv({ text_color: text, text_font: style.fontFamily });
    // Or the last label would be pushed back onto the one before it.
    if (model.type === "Figure" && type) model.setv({ min_border_right: 2 * type });
    if (model.type === "Span") model.setv({ line_color: text });
    if (model.type.endsWith("Axis")) {
      const font = style.fontFamily;
      model.setv({ major_label_text_color: text, major_label_text_font: font });
      model.setv({ axis_label_text_color: text, axis_label_text_font: font });
      const size = `${type}px`;
      if (type) model.setv({ major_label_text_font_size: size, axis_label_text_font_size: size });
    }
  }
}
