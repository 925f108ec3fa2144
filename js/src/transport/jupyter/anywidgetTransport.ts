// The transport for Jupyter: each part of the view is a trait, and an intent is a message.
import { fromBase64 } from "../../browser/base64";
import { randomId } from "../../browser/randomId";
import { type Intent, type Reply, type RoomIntent, VIEW_PARTS, type View } from "../../protocol";
import { PhrasedError, phrase } from "../../words";
import type { Listener, Status, Transport } from "../transport";
import { commId } from "./jupyterModel";
import { watchForNewKernel } from "./newKernel";

interface Signal<News = unknown> {
  connect(slot: (sender: unknown, news: News) => void): unknown;
  disconnect(slot: (sender: unknown, news: News) => void): unknown;
}

/** JupyterLab's and Notebook's connection to the kernel. Other hosts have none to show. */
export interface Kernel {
  status: string;
  connectionStatus: string;
  isDisposed: boolean;
  statusChanged: Signal;
  connectionStatusChanged: Signal;
  disposed: Signal;
  iopubMessage: Signal<{ header: { session: string } }>;
  requestCommInfo(filter: object): Promise<{ content: { comms?: Record<string, unknown> } }>;
}

/** The parts of the view, and the last reply, are JSON text, which is quick for Python to send. */
type Traits = Record<`_${keyof View | "reply" | "bundle"}`, string> & {
  layout: unknown;
  _is_room?: boolean;
  /** A reference to the widget that holds the bundle, where `_bundle` is empty. */
  _shared_code: string | null;
  /** On a published page, the id of the widget that holds each bundle of BokehJS. */
  _stored_bokeh: Record<string, string>;
};

/** The part of anywidget's model that is used here. */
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

interface Answer {
  id: string | null;
  reply?: Reply;
}

export class AnywidgetTransport implements Transport {
  readonly view = {} as View;
  readonly reportsStatus: boolean;
  private readonly name = randomId();
  private readonly loading = new Map<string, (source?: DataView, why?: string) => void>();
  private listener: Listener | undefined;

  /** With `connected` false there is no kernel, and the view is the last that was saved. */
  constructor(
    private readonly model: Model,
    private readonly connected = true,
  ) {
    this.reportsStatus = !!model.widget_manager?.kernel;
    for (const part of VIEW_PARTS) {
      let [text, value]: unknown[] = [];
      const get = () => {
        const now = model.get(`_${part}`);
        if (now !== text) [text, value] = [now, JSON.parse(now)];
        return value;
      };
      Object.defineProperty(this.view, part, { get });
    }
  }

  open(listener: Listener) {
    const { model } = this;
    this.listener = listener;
    if (!this.connected) listener.onStatus("static");
    const handlers = Object.entries({
      change: () => listener.onView(),
      "change:_reply": () => this.receive(JSON.parse(model.get("_reply"))),
      "msg:custom": (answer: Answer, buffers?: DataView[]) => this.receive(answer, buffers),
    });
    for (const [event, handler] of handlers) model.on(event, handler);
    const stopWatching = this.watchKernel();
    this.announce("view-opened");
    return () => {
      for (const [event, handler] of handlers) model.off(event, handler);
      stopWatching();
      this.announce("view-closed");
    };
  }

  send(id: string, intent: Intent | RoomIntent) {
    this.post({ id, intent });
  }

  loadBokeh(bundle: string): Promise<BlobPart> {
    if (!this.connected) return this.readStored(bundle);
    return new Promise((resolve, reject) => {
      const id = `${this.name} ${bundle}`;
      this.loading.set(id, (source, why) => {
        this.loading.delete(id);
        if (source) resolve(source as BlobPart);
        else if (why) reject(new Error(why));
        else reject(new PhrasedError(phrase("The plot could not load: Python did not answer.")));
      });
      this.post({ id, kind: "bokeh", bundle });
    });
  }

  /** A notebook that was run in order to be published carries BokehJS, gzipped and in base64. */
  private async readStored(bundle: string) {
    const id = this.model.get("_stored_bokeh")[bundle];
    const store = id && (await this.model.widget_manager?.get_model(id));
    if (!store) throw new PhrasedError(phrase("The plot could not load: it needs Python."));
    const packed = fromBase64(store.get("value"));
    return new Response(packed.stream().pipeThrough(new DecompressionStream("gzip"))).blob();
  }

  private receive(answer: Answer | null, buffers?: DataView[]) {
    if (!answer) return;
    const [id, reply] = [answer.id ?? "", answer.reply ?? {}];
    this.loading.get(id)?.(buffers?.[0], reply.error ?? undefined);
    this.listener?.onReply(id, reply);
  }

  private post(message: object) {
    try {
      this.model.send(message);
    } catch {
      this.report("dead");
    }
  }

  private report(status: Status) {
    if (status !== "well") for (const giveUp of [...this.loading.values()]) giveUp();
    this.listener?.onStatus(status);
  }

  /** Python lets a widget go when its cell has been run again, unless it is still on show. */
  private announce(kind: "view-opened" | "view-closed") {
    try {
      this.model.send({ kind, view: this.name });
    } catch {
      // With no kernel there is nobody to tell.
    }
  }

  private watchKernel() {
    const kernel = this.model.widget_manager?.kernel;
    if (!kernel) return () => {};
    const look = () => {
      if (kernel.status.endsWith("restarting")) this.report("restarted");
      else if (kernel.isDisposed || kernel.status === "dead") this.report("dead");
      else this.report(kernel.connectionStatus === "connected" ? "well" : "unreachable");
    };
    const signals = [kernel.statusChanged, kernel.connectionStatusChanged, kernel.disposed];
    for (const signal of signals) signal.connect(look);
    const comm = commId(this.model);
    const stop = comm ? watchForNewKernel(kernel, comm, () => this.report("restarted")) : undefined;
    return () => {
      for (const signal of signals) signal.disconnect(look);
      stop?.();
    };
  }
}
