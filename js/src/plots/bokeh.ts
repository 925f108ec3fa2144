// BokehJS, fetched from the kernel once for the whole page, and kept off `window.Bokeh`.

import { imported } from "../browser/script";
import type { Connection } from "../transport/connection";
import { PhrasedError, phrase } from "../words";

interface BokehModel {
  type: string;
  tags: unknown[];
  visible?: boolean;
  /** A renderer's data, and the rows of it that are drawn. */
  data_source?: { data: Record<string, ArrayLike<unknown> | undefined> };
  view?: { convert_indices_from_subset(indices: number[]): number[] };
  setv(values: object): void;
  on_event(name: string, listener: (event: { x: number; sx: number; sy: number }) => void): void;
}

export interface BokehDocument {
  all_models: Set<BokehModel>;
  apply_json_patch(patch: { events: object[] }): void;
  clear(): void;
  get_model_by_name(name: string): BokehModel | null;
}

export interface BokehView {
  model: BokehModel & { document: BokehDocument };
  /** Every view in the figure. */
  owner: Iterable<BokehView>;
  ready: Promise<void>;
  canvas_view?: { events_el: Element };
  computed_renderer_views?: BokehView[];
  hit_test?(point: object): { indices: number[]; line_indices: number[] } | null;
}

interface Views {
  roots: BokehView[];
  clear(): void;
}

export interface Bokeh {
  documents: BokehDocument[];
  embed: { embed_item(item: unknown, element: HTMLElement): Promise<Views> };
}

interface Copy {
  /** What the bundles take for `window`. On the real one they would blank the user's own plots. */
  home: { Bokeh: Bokeh };
  loads: Record<string, Promise<void> | undefined>;
}

// Two notebooks may run different releases of this module, so BokehJS hangs on the page.
const page = globalThis as { wormupBokeh?: Record<string, Copy> };

export async function loadBokeh(
  connection: Connection,
  version: string,
  bundles: string[],
): Promise<Bokeh> {
  page.wormupBokeh ??= {};
  page.wormupBokeh[version] ??= { home: {} as Copy["home"], loads: {} };
  const copy = page.wormupBokeh[version];
  for (const bundle of bundles) await loadOnce(connection, copy, bundle);
  return copy.home.Bokeh;
}

function loadOnce(connection: Connection, copy: Copy, bundle: string): Promise<void> {
  const shared = copy.loads[bundle];
  // Another board's kernel may have died while it was asking. Then this one asks for itself.
  if (shared) return shared.catch(() => loadOnce(connection, copy, bundle));
  copy.loads[bundle] = load(connection, copy, bundle).catch((error) => {
    copy.loads[bundle] = undefined;
    throw error;
  });
  return copy.loads[bundle];
}

async function load(connection: Connection, { home }: Copy, bundle: string) {
  if (connection.gone && connection.health !== "static")
    throw new PhrasedError(phrase("The plot could not load: Python did not answer."));
  const script = await connection.transport.loadBokeh(bundle);
  // Bokeh listens to visualViewport for each plot and never stops, so none would ever be freed.
  // Its MathJax would try to register with the host's own, and throw.
  const wrapped = ["export default function (visualViewport, MathJax) {\n", script, "\n}"];
  (await imported<{ default(viewport: null): void }>(...wrapped)).default.call(home, null);
}
