// Jupyter's own model of a widget, which anywidget hides: is it connected, and does it hear?
import type { Model } from "./anywidgetTransport";

type Handler = (message: object) => Promise<void>;

interface JupyterModel {
  comm?: {
    comm_id: string;
    on_msg(handler: Handler): void;
    send(data: object, callbacks: object): void;
  };
  _handle_comm_msg: Handler;
  unset(trait: string, options: object): void;
}

/** A change event names the model that changed. Hosts such as marimo have no such model. */
function findJupyterModel(model: Model): JupyterModel | undefined {
  if (!("comm_live" in Object(model.get("layout")))) return;
  let found: JupyterModel | undefined;
  const take = (changed: JupyterModel) => {
    found = changed;
  };
  model.on("change:_probe", take);
  model.set("_probe", null);
  model.off("change:_probe", take);
  found?.unset?.("_probe", { silent: true });
  return found?._handle_comm_msg && found;
}

/** The id by which the kernel knows this widget, on a host that has one. */
export const commId = (model: Model) => findJupyterModel(model)?.comm?.comm_id;

/**
 * anywidget rejects every message to a widget that took over 2 s to load, as on a slow computer.
 * This sends them to the handler that anywidget wraps, and asks for the state that was missed.
 */
async function recoverFromSlowLoad(jupyter: JupyterModel) {
  try {
    await jupyter._handle_comm_msg({ content: { data: { method: "none" } } });
  } catch {
    const base: JupyterModel = Object.getPrototypeOf(Object.getPrototypeOf(jupyter));
    jupyter._handle_comm_msg = base._handle_comm_msg.bind(jupyter);
    jupyter.comm?.on_msg(jupyter._handle_comm_msg);
    jupyter.comm?.send({ method: "request_state" }, {});
  }
}

/** Make the model ready for Python's messages. False if none can come, as on a published page. */
export async function connect(model: Model): Promise<boolean> {
  const jupyter = findJupyterModel(model);
  if (!jupyter) return true;
  if (!jupyter.comm) return false;
  // It reaches into the host, and a host that differs must still get its board.
  await recoverFromSlowLoad(jupyter).catch(console.warn);
  return true;
}
