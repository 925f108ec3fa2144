// Puts a Bokeh figure in an element. The last one stays there until the next is ready.

import type { RefObject } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { whenAttached } from "../browser/attached";
import { useWatched } from "../components/useRepaint";
import type { EmbeddedPlot } from "../protocol";
import type { Connection } from "../transport/connection";
import { type BokehDocument, type BokehView, loadBokeh } from "./bokeh";
import { changesBetween, type Described, describe } from "./changes";

interface Drawing {
  document: BokehDocument;
  models: Described[];
  remove(): void;
}

/** `prepare` is given the root's view, before that is shown. While `waiting`, nothing is redrawn. */
export function useFigure(
  connection: Connection,
  element: RefObject<HTMLElement | null>,
  { item, bundles, ours }: EmbeddedPlot,
  prepare: (view: BokehView) => void,
  waiting = false,
) {
  const drawing = useRef<Drawing | null>(null);
  const [drawn, setDrawn] = useState<BokehDocument | null>(null);
  const [fault, setFault] = useState<Error | null>(null);
  const { health } = useWatched(connection);
  const wanted = useRef(item);
  if (!waiting) wanted.current = item;

  // A load that was cut off with the connection is tried again when that comes back.
  const [tries, setTries] = useState(0);
  useEffect(() => {
    if (!fault || health !== "well") return;
    setFault(null);
    setTries(tries + 1);
  }, [health]);

  useEffect(() => () => drawing.current?.remove(), []);

  useEffect(() => {
    const item = wanted.current;
    const models = ours ? [] : describe(item);
    // Changing a user's figure where it stands keeps its zoom.
    const changes = drawing.current && !ours && changesBetween(drawing.current.models, models);
    if (drawing.current && changes) {
      drawing.current.models = changes.models;
      return drawing.current.document.apply_json_patch({ events: changes.events });
    }
    let closed = false;
    let stopWaiting = () => {};
    async function embed() {
      const bokeh = await loadBokeh(connection, item.version, bundles);
      if (closed || !element.current) return;
      const holder = element.current.appendChild(document.createElement("div"));
      holder.style.opacity = "0";
      const views = await bokeh.embed.embed_item(structuredClone(item), holder).catch((error) => {
        holder.remove();
        throw error;
      });
      const [view] = views.roots;
      if (!view) return;
      const made = view.model.document;
      function remove() {
        views.clear();
        holder.remove();
        // Clearing it stops its timer, and nothing else takes it off the list.
        made.clear();
        bokeh.documents.splice(bokeh.documents.indexOf(made), 1);
      }
      prepare(view);
      if (drawing.current) await view.ready;
      if (closed) return remove();
      drawing.current?.remove();
      drawing.current = { document: made, models, remove };
      holder.style.opacity = "";
      setDrawn(made);
      setFault(null);
    }
    embed().catch((error) => {
      if (closed) return;
      // Bokeh refuses an element that is off the page, as a cell is when it is scrolled far away.
      if (element.current?.isConnected) setFault(error);
      else stopWaiting = whenAttached(element.current, () => setTries(tries + 1));
    });
    return () => {
      closed = true;
      stopWaiting();
    };
  }, [connection, ours ? item.root_id : wanted.current, tries]);

  return { drawn, fault, health };
}
