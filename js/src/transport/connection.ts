// A board's connection to Python. One intent is in flight at a time, so that nothing plays twice.
// Each gives back a stamp of what its view showed, and Python drops one whose moment has passed.
import {
  AIMED_AT,
  type BidIntent,
  type Intent,
  type Point,
  type Reply,
  type RoutePreview,
  type Stamps,
  type State,
  type View,
} from "../protocol";
import { BaseConnection } from "./baseConnection";
import type { Transport } from "./transport";

/** An intent, or a bid for whoever is being asked for one when its turn in the queue comes. */
export type IntentRequest = Intent | Omit<BidIntent, "player">;
export type Act = (request: IntentRequest) => Promise<Reply>;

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
const outlastsTurns = ({ type }: IntentRequest) => type === "undo" || AIMED_AT[type] === null;

interface Waiting {
  request: IntentRequest;
  stamps: Stamps;
  settle(reply: Reply): void;
}

export class Connection extends BaseConnection<View, Intent> {
  private queue: Waiting[] = [];
  private inFlight = false;
  private nextPreview: (() => void) | null = null;
  private previewing = false;
  private overdue: ReturnType<typeof setTimeout> | undefined;
  private readonly greeting: ReturnType<typeof setTimeout>;

  constructor(transport: Transport) {
    super(transport);
    this.greeting = setTimeout(() => this.maybeAlone && this.reportLate(), 2 * PATIENCE);
  }

  /** The state of a board or a lesson. A card or a plot has none, and must not ask. */
  get state() {
    return this.view.state as State;
  }

  /** Whether the view only shows its last state, with its controls off. */
  get notLive() {
    return this.health === "static" || this.health === "silent";
  }

  close() {
    clearTimeout(this.overdue);
    clearTimeout(this.greeting);
    super.close();
  }

  /** Send a request, after those before it. It is discarded if the turn passes meanwhile. */
  send(request: IntentRequest): Promise<Reply> {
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
}
