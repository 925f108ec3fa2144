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
  widget_manager?: { kernel?: Kernel | null };
}

/** Listen to the model, and return the way to stop. */
export function listen(model: Model, event: string, listener: (...args: never[]) => void) {
  model.on(event, listener);
  return () => model.off(event, listener);
}
