// One view's connection to Python, over any transport: intents in order, and whether it is well.
import {
  AIMED_AT,
  type BidIntent,
  type Intent,
  type Point,
  type Reply,
  type RoutePreview,
  type Stamps,
  type State,
} from "../protocol";
import type { Status, Transport } from "./transport";

/** "silent" may be a page with no Python: its host cannot tell, and Python has never answered. */
export type Health = Status | "busy" | "silent";

/** An intent, or a bid for whoever is being asked for one when its turn in the queue comes. */
export type Request = Intent | Omit<BidIntent, "player">;
export type Act = (request: Request) => Promise<Reply>;

/** How long an answer may take before Python is called busy, in milliseconds. */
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
  "undo",
]);

/** Whether a request belongs to no turn, and so is never discarded. */
const outlastsTurns = ({ type }: Request) => type === "undo" || AIMED_AT[type] === null;

interface Waiting {
  request: Request;
  stamps: Stamps;
  settle(reply: Reply): void;
}

export class Connection {
  health: Health = "well";
  onError: (error: string) => void = () => {};

  // A host may show one viewer's replies to several views, so each view marks its own.
  private readonly name = Math.random().toString(36).slice(2);
  private sent = 0;
  private readonly unanswered = new Map<string, (reply: Reply) => void>();
  private queue: Waiting[] = [];
  private inFlight = false;
  private nextPreview: (() => void) | null = null;
  private previewing = false;
  private overdue: ReturnType<typeof setTimeout> | undefined;
  private readonly greeting: ReturnType<typeof setTimeout>;
  private heard = false;
  private readonly healthWatchers = new Set<() => void>();
  private readonly viewWatchers = new Set<() => void>();
  private readonly closeTransport: () => void;

  constructor(readonly transport: Transport) {
    this.greeting = setTimeout(() => this.maybeAlone && this.reportLate(), 2 * PATIENCE);
    this.closeTransport = transport.open({
      onView: () => {
        for (const watcher of this.viewWatchers) watcher();
      },
      onReply: (id, reply) => this.receive(id, reply),
      // Being connected does not mean that a late answer has come.
      onStatus: (status) =>
        (status !== "well" || this.health === "unreachable") && this.report(status),
    });
  }

  get view() {
    return this.transport.view;
  }

  /** The state of a board or a lesson. A card or a plot has none, and must not ask. */
  get state() {
    return this.view.state as State;
  }

  get gone() {
    return this.health === "restarted" || this.health === "dead" || this.health === "static";
  }

  /** Whether the view only shows its last state, with its controls off. */
  get notLive() {
    return this.health === "static" || this.health === "silent";
  }

  close() {
    clearTimeout(this.overdue);
    clearTimeout(this.greeting);
    this.closeTransport();
  }

  /** Call `watcher` whenever the health changes. Returns a stop. */
  watch(watcher: () => void) {
    this.healthWatchers.add(watcher);
    return () => void this.healthWatchers.delete(watcher);
  }

  /** Call `watcher` whenever the view changes. Returns a stop. */
  watchView(watcher: () => void) {
    this.viewWatchers.add(watcher);
    return () => void this.viewWatchers.delete(watcher);
  }

  /** Send a request, after those before it. It is discarded if the turn passes meanwhile. */
  send(request: Request): Promise<Reply> {
    const { stamps } = this.state;
    return new Promise((settle) => {
      this.queue.push({ request, stamps, settle });
      if (!this.inFlight) void this.drain();
    });
  }

  /** Ask where a path would lead. While one is being answered, only the latest waits. */
  preview(path: Point[], show: (route: RoutePreview, at: string) => void) {
    const at = this.state.stamps.moment;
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

  /** Send an intent at once, past the queue. */
  ask(intent: Intent): Promise<Reply> {
    if (this.gone) return Promise.resolve({ stale: true });
    return new Promise((settle) => {
      const id = `${this.name}.${++this.sent}`;
      this.unanswered.set(id, settle);
      this.transport.send(id, intent);
    });
  }

  private get maybeAlone() {
    return !this.heard && !this.transport.reportsStatus;
  }

  private reportLate() {
    if (this.health === "well") this.report(this.maybeAlone ? "silent" : "busy");
  }

  private sendPreview() {
    if (!this.previewing) this.nextPreview?.();
  }

  /** The intent to send for a request, or null if its moment has passed. */
  private aimed({ request, stamps }: Waiting): Intent | null {
    const { stamps: now, prompt } = this.state;
    if (now.turn !== stamps.turn && !outlastsTurns(request)) return null;
    const at = (FOLLOW_ON.has(request.type) ? now : stamps)[AIMED_AT[request.type] ?? "moment"];
    if (request.type !== "bid" || "player" in request) return { ...request, at } as Intent;
    const player = prompt.kind === "bid" && (prompt.colour as BidIntent["player"]);
    return player ? { ...request, player, at } : null;
  }

  private async drain() {
    this.inFlight = true;
    this.nextPreview = null;
    for (let next = this.queue.shift(); next; next = this.queue.shift()) {
      const intent = this.aimed(next);
      if (!intent) {
        next.settle({ stale: true });
        continue;
      }
      this.overdue = setTimeout(() => this.reportLate(), PATIENCE);
      const reply = await this.ask(intent);
      clearTimeout(this.overdue);
      next.settle(reply);
      // What was typed behind a lost bid would be given to the wrong players.
      if (reply.stale || ((reply.refusal || reply.error) && intent.type === "bid")) {
        for (const waiting of this.queue.splice(0)) {
          if (outlastsTurns(waiting.request)) this.queue.push(waiting);
          else waiting.settle({ stale: true });
        }
      }
    }
    this.inFlight = false;
  }

  private receive(id: string, reply: Reply) {
    // Any word from Python shows that it is there, whoever it was for.
    this.heard = true;
    if (this.health === "silent") this.report("well");
    if (reply.error && id.startsWith(this.name)) this.onError(reply.error);
    const settle = this.unanswered.get(id);
    if (!settle) return;
    this.unanswered.delete(id);
    this.report("well");
    settle(reply);
  }

  private report(health: Health) {
    // A new kernel knows nothing of this board, so there is no way back.
    if (this.gone || health === this.health) return;
    this.health = health;
    if (this.gone || health === "unreachable") this.abandon();
    for (const watcher of this.healthWatchers) watcher();
  }

  /** Replies sent while the connection is down may never come, and the queue must not hang. */
  private abandon() {
    for (const settle of this.unanswered.values()) settle({ stale: true });
    this.unanswered.clear();
  }
}
