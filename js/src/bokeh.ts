// BokehJS, fetched from the kernel once for the whole page, and kept off `window.Bokeh`.
import type { Link } from "./link";

interface BokehModel {
  type: string;
  setv(values: object): void;
}

export interface BokehDocument {
  all_models: Set<BokehModel>;
  get_model_by_name(name: string): BokehModel | null;
}

export interface Views {
  roots: { model: { document: BokehDocument } }[];
  clear(): void;
}

export interface Bokeh {
  documents: BokehDocument[];
  embed: { embed_item(item: unknown, element: HTMLElement): Promise<Views> };
}

// Each board has its own copy of this module, so the one copy of BokehJS hangs on the page.
const page = globalThis as { wormupBokeh?: Record<string, Promise<Bokeh> | undefined> };

export async function loadBokeh(link: Link, version: string): Promise<Bokeh> {
  page.wormupBokeh ??= {};
  const loads = page.wormupBokeh;
  const shared = loads[version];
  // Another board's kernel may have died while it was asking. Then this one asks for itself.
  if (shared) return shared.catch(() => loadBokeh(link, version));
  const mine = fetchBokeh(link).catch((error) => {
    loads[version] = undefined;
    throw error;
  });
  loads[version] = mine;
  return mine;
}

async function fetchBokeh(link: Link): Promise<Bokeh> {
  const { buffers, error } = await link.ask({ type: "bokeh" });
  if (!buffers?.[0]) throw new Error(error ?? "Python did not answer");
  // The bundle attaches itself to `this`. On `window` it would blank the user's own plots.
  const parts = ["export default function () {\n", buffers[0] as BlobPart, "\n}"];
  const url = URL.createObjectURL(new Blob(parts, { type: "text/javascript" }));
  try {
    const home = {} as { Bokeh: Bokeh };
    (await import(url)).default.call(home);
    return home.Bokeh;
  } finally {
    URL.revokeObjectURL(url);
  }
}
