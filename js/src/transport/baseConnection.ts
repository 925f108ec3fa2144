// What every connection does: it matches replies to intents, and knows the line's health.
import { randomId } from "../browser/randomId";
import type { Reply } from "../protocol";
import type { Status, Transport } from "./transport";

/** "silent" may be a page with no Python: its host cannot tell, and Python has never answered. */
export type Health = Status | "busy" | "silent";

export class BaseConnection<Shown, Asked> {
  health: Health = "well";
  onError: (error: string) => void = () => {};
  protected heard = false;

  // A host may show one viewer's replies to several views, so each view marks its own.
  private readonly name = randomId();
  private sent = 0;
  private readonly unanswered = new Map<string, (reply: Reply) => void>();
  private readonly watchers = new Set<() => void>();
  private readonly closeTransport: () => void;

  constructor(readonly transport: Transport<Shown, Asked>) {
    this.closeTransport = transport.open({
      onView: () => this.notify(),
      onReply: (id, reply) => this.receive(id, reply),
      // Being connected does not mean that a late answer has come.
      onStatus: (status) =>
        (status !== "well" || this.health === "unreachable") && this.report(status),
    });
  }

  get view() {
    return this.transport.view;
  }

  get gone() {
    return this.health === "restarted" || this.health === "dead" || this.health === "static";
  }

  close() {
    this.closeTransport();
  }

  /** Call `watcher` whenever the view or the health changes. Returns a stop. */
  watch(watcher: () => void) {
    this.watchers.add(watcher);
    return () => void this.watchers.delete(watcher);
  }

  /** Send an intent at once. */
  ask(intent: Asked): Promise<Reply> {
    if (this.gone) return Promise.resolve({ stale: true });
    return new Promise((settle) => {
      const id = `${this.name}.${++this.sent}`;
      this.unanswered.set(id, settle);
      this.transport.send(id, intent);
    });
  }

  protected report(health: Health) {
    // A new kernel knows nothing of this widget, so there is no way back.
    if (this.gone || health === this.health) return;
    this.health = health;
    if (this.gone || health === "unreachable") this.abandon();
    this.notify();
  }

  private notify() {
    for (const watcher of this.watchers) watcher();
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

  /** Replies sent while the connection is down may never come, and nothing must wait for them. */
  private abandon() {
    for (const settle of this.unanswered.values()) settle({ stale: true });
    this.unanswered.clear();
  }
}
