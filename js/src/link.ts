// One view's line to Python: intents in order, previews coalesced, and the kernel's health.
import { listen, type Model } from "./model";
import type { Intent, Point, Reply, Route } from "./state";

/**
 * "static" is a page with no connection to any kernel. "silent" is one that may be so: its host
 * shows no kernel, and Python has never answered.
 */
export type Health = "well" | "busy" | "unreachable" | "restarted" | "dead" | "static" | "silent";

/** How long an answer may take before the kernel is called busy, in milliseconds. */
export const PATIENCE = 1500;

/** These mean the same after the intent before them. Any other is aimed at what was on screen. */
const FOLLOW_ON = new Set<Intent["type"]>([
  "bid",
  "step",
  "crawl",
  "move",
  "reverse",
  "stage",
  "hint",
  "tick",
]);

interface Waiting {
  intent: Intent;
  at: string;
  turn: string;
  settle(reply: Reply): void;
}

export class Link {
  health: Health = "well";
  onError: (error: string) => void = () => {};
  /** Whether the host says how its kernel is. If not, a late answer is all there is to go by. */
  readonly seesKernel: boolean;

  // Replies go to every view of a board, so each view marks its own.
  private readonly view = Math.random().toString(36).slice(2);
  private sent = 0;
  private readonly unanswered = new Map<string, (reply: Reply) => void>();
  private queue: Waiting[] = [];
  private inFlight = false;
  private nextPreview: (() => void) | null = null;
  private previewing = false;
  private overdue: ReturnType<typeof setTimeout> | undefined;
  private readonly greeting: ReturnType<typeof setTimeout>;
  private heard = false;
  private readonly watchers = new Set<() => void>();
  private readonly stops: (() => void)[];

  constructor(
    readonly model: Model,
    connected = true,
  ) {
    if (!connected) this.health = "static";
    this.seesKernel = !!model.widget_manager?.kernel;
    this.greeting = setTimeout(() => this.maybeAlone && this.reportLate(), 2 * PATIENCE);
    this.stops = [
      listen(model, "msg:custom", this.receive),
      listen(model, "change:_state", () => this.receive(model.get("_state").reply)),
      this.watchKernel(),
    ];
    this.announce("view-opened");
  }

  close() {
    for (const stop of this.stops) stop();
    clearTimeout(this.overdue);
    clearTimeout(this.greeting);
    this.announce("view-closed");
  }

  /** Call `watcher` whenever the health changes. Returns a stop. */
  watch(watcher: () => void) {
    this.watchers.add(watcher);
    return () => void this.watchers.delete(watcher);
  }

  /** Send an intent, after those before it. It is discarded if the turn passes meanwhile. */
  send(intent: Intent): Promise<Reply> {
    const { at, turn } = this.model.get("_state");
    return new Promise((settle) => {
      this.queue.push({ intent, at, turn, settle });
      if (!this.inFlight) void this.drain();
    });
  }

  /** Ask where a path would lead. While one is being answered, only the latest waits. */
  preview(path: Point[], show: (route: Route, at: string) => void) {
    const { at } = this.model.get("_state");
    this.nextPreview = async () => {
      this.nextPreview = null;
      this.previewing = true;
      const { route } = await this.ask({ type: "preview", path, at });
      this.previewing = false;
      if (route) show(route, at);
      this.sendPreview();
    };
    this.sendPreview();
  }

  ask(message: object): Promise<Reply> {
    if (this.gone) return Promise.resolve({ stale: true });
    return new Promise((settle) => {
      const id = `${this.view}.${++this.sent}`;
      this.unanswered.set(id, settle);
      try {
        this.model.send({ ...message, id });
      } catch {
        this.report("dead");
      }
    });
  }

  get gone() {
    return this.health === "restarted" || this.health === "dead" || this.health === "static";
  }

  /** Whether the view only shows its last state, with its controls off. */
  get notLive() {
    return this.health === "static" || this.health === "silent";
  }

  private get maybeAlone() {
    return !this.heard && !this.seesKernel;
  }

  private reportLate() {
    if (this.health === "well") this.report(this.maybeAlone ? "silent" : "busy");
  }

  /** Whether an intent belongs to no turn, and so is never discarded. */
  private timeless({ type }: Intent) {
    return type === "undo" || this.model.get("_fixed").timeless.includes(type);
  }

  /** Python lets a widget go when its cell has been run again, unless it is still on show. */
  private announce(type: "view-opened" | "view-closed") {
    try {
      this.model.send({ type, view: this.view });
    } catch {
      // With no kernel there is nobody to tell.
    }
  }

  private sendPreview() {
    if (!this.previewing) this.nextPreview?.();
  }

  private async drain() {
    this.inFlight = true;
    this.nextPreview = null;
    for (let next = this.queue.shift(); next; next = this.queue.shift()) {
      const { intent, settle } = next;
      const now = this.model.get("_state");
      if (now.turn !== next.turn && !this.timeless(intent)) {
        settle({ stale: true });
        continue;
      }
      this.overdue = setTimeout(() => this.reportLate(), PATIENCE);
      const reply = await this.ask({
        ...intent,
        at: FOLLOW_ON.has(intent.type) || this.timeless(intent) ? now.at : next.at,
      });
      clearTimeout(this.overdue);
      settle(reply);
      // What was typed behind a lost bid would be given to the wrong players.
      if (reply.stale || (reply.refusal && intent.type === "bid")) {
        for (const waiting of this.queue.splice(0)) {
          if (this.timeless(waiting.intent)) this.queue.push(waiting);
          else waiting.settle({ stale: true });
        }
      }
    }
    this.inFlight = false;
  }

  private readonly receive = ({ to = "", ...reply }: Reply, buffers?: DataView[]) => {
    // Python answers "view-opened", but any word from it will do.
    this.heard = true;
    if (this.health === "silent") this.report("well");
    // An observer's error comes after the intent that set it off has been answered.
    if (reply.error && to?.startsWith(this.view)) this.onError(reply.error);
    const settle = this.unanswered.get(to);
    if (!settle) return;
    this.unanswered.delete(to);
    this.report("well");
    settle({ ...reply, buffers });
  };

  private report(health: Health) {
    // A new kernel knows nothing of this board, so there is no way back.
    if (this.gone || health === this.health) return;
    this.health = health;
    if (this.gone || health === "unreachable") this.abandon();
    for (const watcher of this.watchers) watcher();
  }

  /** Replies sent while the connection is down may never come, and the queue must not hang. */
  private abandon() {
    for (const settle of this.unanswered.values()) settle({ stale: true });
    this.unanswered.clear();
  }

  private watchKernel() {
    const kernel = this.model.widget_manager?.kernel;
    if (!kernel) return () => {};
    const look = () => {
      if (kernel.status.endsWith("restarting")) this.report("restarted");
      else if (kernel.isDisposed || kernel.status === "dead") this.report("dead");
      else if (kernel.connectionStatus !== "connected") this.report("unreachable");
      else if (this.health === "unreachable") this.report("well");
    };
    const signals = [kernel.statusChanged, kernel.connectionStatusChanged, kernel.disposed];
    for (const signal of signals) signal.connect(look);
    return () => {
      for (const signal of signals) signal.disconnect(look);
    };
  }
}
