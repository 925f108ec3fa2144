// The part of anywidget's model that the board uses.
import type { Traits } from "./state";

interface Signal {
  connect(slot: () => void): unknown;
  disconnect(slot: () => void): unknown;
}

/** JupyterLab's and Notebook's connection to the kernel. Other hosts have none to show. */
export interface Kernel {
  status: string;
  connectionStatus: string;
  isDisposed: boolean;
  statusChanged: Signal;
  connectionStatusChanged: Signal;
  disposed: Signal;
}

export interface Model {
  get<K extends keyof Traits>(trait: K): Traits[K];
  set(trait: string, value: null): void;
  on(event: string, listener: (...args: never[]) => void): void;
  off(event: string, listener: (...args: never[]) => void): void;
  send(message: object): void;
  widget_manager?: {
    kernel?: Kernel | null;
    get_model(id: string): Promise<{ get(trait: "value"): string }>;
  };
}

/** `_state` comes as JSON text, which is quicker for Python to send. It is read once a change. */
export function withStateRead(model: Model): Model {
  let [text, state]: unknown[] = [];
  return {
    get(trait) {
      const value = model.get(trait);
      if (trait !== "_state" || typeof value !== "string") return value;
      if (value !== text) [text, state] = [value, JSON.parse(value)];
      return state as typeof value;
    },
    set: (trait, value) => model.set(trait, value),
    on: (event, listener) => model.on(event, listener),
    off: (event, listener) => model.off(event, listener),
    send: (message) => model.send(message),
    widget_manager: model.widget_manager,
  };
}

/** Listen to the model, and return the way to stop. */
export function listen(model: Model, event: string, listener: (...args: never[]) => void) {
  model.on(event, listener);
  return () => model.off(event, listener);
}
