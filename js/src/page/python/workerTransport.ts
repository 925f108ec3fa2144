// The transport for an exported page: one part's view, and its intents to the page's worker.

import type { Intent, PageFrame, View } from "../../protocol";
import type { Listener, Transport } from "../../transport/transport";
import { embedded } from "./pythonWorker";

export class WorkerTransport implements Transport {
  readonly reportsStatus = true;
  readonly explainsOutages = true;
  readonly offersStudyFile = true;
  private readonly listeners = new Set<Listener>();

  constructor(
    public view: View,
    readonly send: (id: string, intent: Intent) => void,
  ) {}

  open(listener: Listener) {
    this.listeners.add(listener);
    return () => void this.listeners.delete(listener);
  }

  receive({ view, reply }: Pick<PageFrame, "view" | "reply">) {
    if (view) this.view = { ...this.view, ...view };
    for (const listener of this.listeners) {
      if (view) listener.onView();
      if (reply) listener.onReply(...reply);
    }
  }

  async loadBokeh(bundle: string) {
    if (document.readyState === "loading") {
      await new Promise((loaded) => addEventListener("DOMContentLoaded", loaded));
    }
    return embedded(bundle);
  }
}
