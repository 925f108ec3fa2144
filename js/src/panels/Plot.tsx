// The Bokeh race plot, fed from a trait.
import { useEffect, useRef, useState } from "preact/hooks";
import { type BokehDocument, loadBokeh } from "../bokeh";
import type { Link } from "../link";
import type { Fixed, Traits } from "../state";

interface Props {
  link: Link;
  item: Fixed["plot"];
  race: Traits["_race"];
  /** While pieces move, the plot waits: it would give the move away, and take its frames. */
  waiting: boolean;
}

/** Long enough for the frame that answers a click to be painted first. */
const DELAY = 120;

export function Plot({ link, item, race, waiting }: Props) {
  const element = useRef<HTMLDivElement>(null);
  const [plot, setPlot] = useState<BokehDocument | null>(null);
  const [fault, setFault] = useState("");

  useEffect(() => {
    let closed = false;
    const embedding = loadBokeh(link, item.version).then(async (bokeh) => {
      if (closed || !element.current) return;
      const views = await bokeh.embed.embed_item(structuredClone(item), element.current);
      const embedded = views.roots[0]?.model.document ?? null;
      setPlot(embedded);
      return () => {
        views.clear();
        if (embedded) bokeh.documents.splice(bokeh.documents.indexOf(embedded), 1);
      };
    });
    const ready = embedding.catch((error) =>
      setFault(`The plot could not load: ${error.message}.`),
    );
    return () => {
      closed = true;
      void ready.then((remove) => remove?.());
    };
  }, [link, item]);

  useEffect(() => {
    if (!plot || waiting) return;
    const timer = setTimeout(() => plot.get_model_by_name("race")?.setv({ data: race }), DELAY);
    return () => clearTimeout(timer);
  }, [plot, race, waiting]);

  useEffect(() => {
    if (!plot) return;
    const follow = () => element.current && paintTheme(plot, element.current);
    const observer = new MutationObserver(follow);
    observer.observe(document.body, { attributeFilter: ["data-jp-theme-light"] });
    follow();
    return () => observer.disconnect();
  }, [plot]);

  return (
    <figure class="wu-plot" aria-label="Race plot: segments to go, by round">
      <div ref={element} class="wu-bokeh" />
      {!plot && <p>{fault || "Loading the race plot…"}</p>}
    </figure>
  );
}

/** Bokeh paints on a canvas, which no style sheet reaches. */
function paintTheme(plot: BokehDocument, element: HTMLElement) {
  const style = getComputedStyle(element);
  const [text, grid] = ["--wu-soft", "--wu-rule"].map((name) =>
    style.getPropertyValue(name).trim(),
  );
  for (const model of plot.all_models) {
    if (model.type === "Grid") model.setv({ grid_line_color: grid });
    if (model.type.endsWith("Axis")) {
      const font = style.fontFamily;
      model.setv({ major_label_text_color: text, major_label_text_font: font });
      model.setv({ axis_label_text_color: text, axis_label_text_font: font });
    }
  }
}
