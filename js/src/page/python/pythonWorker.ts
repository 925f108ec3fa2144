// Python in its worker: starting it, and starting it again if it crashes or never answers.
import type { PageFrame, PageRequest } from "../../protocol";
import { phrase } from "../../words";
import { unpacked } from "./pyodide";

export type ToWorker =
  { file: string; bytes: Uint8Array<ArrayBuffer> } | { request: PageRequest } | { ping: true };
export type FromWorker =
  { started: "pyodide" | "game" } | { frames: string } | { crashed: string } | { alive: true };

/** Unanswered pings, a second apart. They are counted and not timed, since a laptop may sleep. */
const MOST_MISSED = 10;
/** With nobody else's code, there is no endless loop to end, and the expert is slow on a phone. */
const MOST_MISSED_BY_OURS = 120;
/** Restarts in a row, with no click answered between them. */
const MOST_RESTARTS = 3;

/** One of the large files at the end of the page. */
export const embedded = (name: string) =>
  unpacked(document.querySelector(`[data-file="${name}"]`)?.textContent ?? "");

export interface PythonListener {
  onFrame(frame: PageFrame): void;
  onStage(stage: "pyodide" | "game"): void;
  /** A new worker has been started, which knows nothing yet. */
  onRestart(): void;
  /** `why` is a phrase, or else an error in the browser's or Python's own words. */
  onFailure(why: string): void;
}

export class PythonWorker {
  private worker: Worker | undefined;
  private readonly arrived: string[] = [];
  private watchdog: ReturnType<typeof setInterval> | undefined;
  private missed = 0;
  private restarts = 0;

  constructor(
    private readonly listener: PythonListener,
    private readonly isAllOurs = false,
  ) {}

  start() {
    const source = document.getElementById("wu-worker")?.textContent ?? "";
    const worker = new Worker(URL.createObjectURL(new Blob([source], { type: "text/javascript" })));
    worker.onmessage = ({ data }) => this.hear(data);
    worker.onerror = (error) => this.recover(error.message);
    this.worker = worker;
    for (const name of this.arrived) void this.give(name);
  }

  /** The page has loaded as far as this file. */
  add(name: string) {
    this.arrived.push(name);
    void this.give(name);
  }

  send(request: PageRequest) {
    this.worker?.postMessage({ request });
  }

  private async give(file: string) {
    const { worker } = this;
    try {
      const bytes = await embedded(file);
      worker?.postMessage({ file, bytes }, [bytes.buffer]);
    } catch (error) {
      this.listener.onFailure(String(error));
    }
  }

  private hear(message: FromWorker) {
    this.missed = 0;
    if ("crashed" in message) this.recover(message.crashed);
    else if ("started" in message) {
      if (message.started === "game") this.watchdog = setInterval(() => this.ping(), 1000);
      this.listener.onStage(message.started);
    } else if ("frames" in message) {
      for (const frame of JSON.parse(message.frames) as PageFrame[]) {
        if (frame.reply) this.restarts = 0;
        this.listener.onFrame(frame);
      }
    }
  }

  private ping() {
    if (++this.missed > (this.isAllOurs ? MOST_MISSED_BY_OURS : MOST_MISSED))
      this.recover(phrase("no answer"));
    else this.worker?.postMessage({ ping: true });
  }

  private recover(why: string) {
    const hadStarted = this.watchdog !== undefined;
    clearInterval(this.watchdog);
    if (this.worker) Object.assign(this.worker, { onmessage: null, onerror: null }).terminate();
    [this.worker, this.watchdog, this.missed] = [undefined, undefined, 0];
    if (!hadStarted || ++this.restarts > MOST_RESTARTS) return this.listener.onFailure(why);
    this.start();
    this.listener.onRestart();
  }
}
