// A page's line to a room: its view, and a transport for whichever board the room is showing it.
import type { Intent, Reply, RoomIntent, RoomView, View } from "../protocol";
import type { Listener, Status, Transport } from "./transport";
import type { Frame, Refused, Wire } from "./wire";

/** Milliseconds between previews, which keeps a drawn path within the room's rate limit. */
const PREVIEW_EVERY = 50;

export class RoomLink {
  view: Partial<RoomView> = {};
  status: Status = "well";
  refused: Refused | undefined;

  private board = {} as View;
  // In Jupyter, every view of one widget hears the replies to all.
  private readonly name = Math.random().toString(36).slice(2);
  private sent = 0;
  private readonly unanswered = new Map<string, (reply: Reply) => void>();
  private readonly watchers = new Set<(frame: Frame) => void>();
  readonly close: () => void;

  constructor(private readonly wire: Wire) {
    this.close = wire.open(
      (frame) => this.hear(frame),
      (status) => this.report(status),
    );
  }

  /** Call `watcher` at every change. Returns a stop. */
  watch(watcher: (frame: Frame) => void) {
    this.watchers.add(watcher);
    return () => void this.watchers.delete(watcher);
  }

  /** Nothing is sent again after an outage: the whole view comes, and shows what was played. */
  ask(intent: RoomIntent): Promise<Reply> {
    if (this.status !== "well" || this.refused) return Promise.resolve({ stale: true });
    return new Promise((settle) => {
      const id = `${this.name}.${++this.sent}`;
      this.unanswered.set(id, settle);
      this.wire.send(id, intent);
    });
  }

  /** For the board that is on show now. Once another has come, this one's intents are stale. */
  boardTransport(): Transport {
    const [view, screen] = [this.board, this.view.screen ?? ""];
    let listener: Listener | undefined;
    let previewed = 0;
    const send = async (id: string, intent: Intent) => {
      const reply = await this.ask({ type: "on-board", screen, intent });
      listener?.onReply(id, reply);
    };
    return {
      view,
      reportsStatus: true,
      explainsOutages: true,
      open: (given) => {
        listener = given;
        return this.watch((frame) => {
          given.onStatus(this.status);
          if (frame.board && this.board === view) given.onView();
        });
      },
      send(id, intent) {
        if (intent.type !== "preview") return void send(id, intent);
        const wait = Math.max(0, previewed + PREVIEW_EVERY - performance.now());
        previewed = performance.now() + wait;
        setTimeout(() => send(id, intent), wait);
      },
      loadBokeh: (bundle) => this.wire.loadBokeh(bundle),
    };
  }

  private hear(frame: Frame) {
    const screen = frame.view?.screen;
    if (screen !== undefined && screen !== this.view.screen) this.board = {} as View;
    this.view = { ...this.view, ...frame.view };
    Object.assign(this.board, frame.board);
    if (frame.view || frame.refused) this.refused = frame.refused;
    for (const watcher of this.watchers) watcher(frame);
    for (const [id, reply] of frame.replies ?? []) {
      this.unanswered.get(id)?.(reply);
      this.unanswered.delete(id);
    }
  }

  private report(status: Status) {
    if (status === this.status) return;
    this.status = status;
    for (const settle of this.unanswered.values()) settle({ stale: true });
    this.unanswered.clear();
    for (const watcher of this.watchers) watcher({});
  }
}
