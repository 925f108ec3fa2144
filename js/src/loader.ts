// anywidget imports this once for each widget, and a browser never frees a module.
// So it is tiny, and the bundle itself is imported once for the whole page.

import { imported } from "./browser/script";
import type * as Bundle from "./index";
import type { Model } from "./transport/jupyter/anywidgetTransport";

// anywidget needs this to show a widget, and Safari before 17.4 and Firefox before 124 lack it.
// The page's first widget may be shown before this runs, and then its cell has to be run again.
AbortSignal.any ??= (signals: AbortSignal[]) => {
  const combined = new AbortController();
  for (const signal of signals) {
    const follow = () => combined.abort(signal.reason);
    if (signal.aborted) follow();
    else signal.addEventListener("abort", follow, { signal: combined.signal });
  }
  return combined.signal;
};

const LARGE = ["_bundle", "_css", "_words", "_plots", "_sources", "_rulebook", "_state", "_card"];

const page = globalThis as { wormupBundles?: Map<string, Promise<typeof Bundle>> };

const render: typeof Bundle.render = async (view) => {
  const shared = view.model.get("_shared_code")?.replace("IPY_MODEL_", "");
  const holder = shared ? await view.model.widget_manager?.get_model(shared) : null;
  const text = holder?.get("value") ?? view.model.get("_bundle");
  page.wormupBundles ??= new Map();
  const bundle = page.wormupBundles.get(text) ?? imported<typeof Bundle>(text);
  page.wormupBundles.set(text, bundle);
  return (await bundle).render(view);
};

/** JupyterLab never lets go of a closed widget's model, so what is large in it is emptied. */
const initialize =
  ({ model }: { model: Model }) =>
  () => {
    for (const trait of LARGE) model.set(trait, null);
  };

export default { initialize, render };
